% Flows everywhere, and never jumps.
classdef ContinuousSubsystem < HybridSubsystem
    methods
        function next = jumpMap(~, x, ~, ~, ~)
            next = x;
        end
        function inside = flowSetIndicator(varargin)
            inside = true;
        end
        function inside = jumpSetIndicator(varargin)
            inside = false;
        end
    end
end
