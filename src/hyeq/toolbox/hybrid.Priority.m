% The numbers are HyEQsolver's rules.
classdef Priority
    properties (Constant)
        JUMP = 1;
        FLOW = 2;
    end
end
