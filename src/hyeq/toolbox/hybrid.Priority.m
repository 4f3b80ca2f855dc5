% The numbers are HyEQsolver's rules.
classdef Priority
    properties (Constant)
        JUMP = 1;
        FLOW = 2;
    end
    methods
        % Gives the number, and no object.
        function rule = Priority(value)
            rule = value;
            if strcmpi(value, 'jump'), rule = hybrid.Priority.JUMP; end
            if strcmpi(value, 'flow'), rule = hybrid.Priority.FLOW; end
        end
    end
    methods (Static)
        function rule = default()
            rule = hybrid.Priority.JUMP;
        end
    end
end
