% The state is the held sample, and then the time since it was taken.
classdef ZeroOrderHold < hybrid.subsystems.ContinuousSubsystem
    properties
        sample_time
    end
    methods
        function part = ZeroOrderHold(n, period)
            part = part@hybrid.subsystems.ContinuousSubsystem(n + 1, n, n);
            part.sample_time = period;
        end
        function rate = flowMap(~, x, ~, ~, ~)
            rate = [zeros(numel(x) - 1, 1); 1];
        end
        function next = jumpMap(~, ~, u, ~, ~)
            next = [u; 0];
        end
        function inside = jumpSetIndicator(part, x, ~, ~, ~)
            inside = x(end) >= part.sample_time;
        end
        function start = initial(part)
            start = [zeros(part.input_dimension, 1); part.sample_time];
        end
    end
end
