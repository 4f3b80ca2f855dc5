% The numbers are HyEQsolver's rules.
classdef Priority
    properties (Constant)
        JUMP = 1;
        FLOW = 2;
    end
    methods (Static)
        function rule = default()
            rule = hybrid.Priority.JUMP;
        end
    end
end
