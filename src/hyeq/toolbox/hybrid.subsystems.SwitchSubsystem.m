% Passes on one of two signals, as its state of 0 or 1 says. The input is both signals, then the request for
% the first, and then that for the second.
classdef SwitchSubsystem < hybrid.subsystems.ContinuousSubsystem
    methods
        function part = SwitchSubsystem(n)
            part = part@hybrid.subsystems.ContinuousSubsystem(1, 2 * n + 2, n, @(q, u) chosen(q, u, n));
        end
        function u = wrapInput(~, first, second, to_first, to_second)
            u = [first; second; to_first; to_second];
        end
        function [first, second, to_first, to_second] = unwrapInput(part, u)
            n = part.output_dimension;
            [first, second, to_first, to_second] = deal(u(1:n), u(n + 1:2 * n), u(end - 1), u(end));
        end
        function rate = flowMap(varargin)
            rate = 0;
        end
        function next = jumpMap(part, q, u, ~, ~)
            next = q;
            if part.jumpSetIndicator(q, u), next = 1 - q; end
        end
        function inside = jumpSetIndicator(~, q, u, ~, ~)
            inside = (q == 0 && u(end)) || (q == 1 && u(end - 1));
        end
    end
end

function y = chosen(q, u, n)
    if q == 0
        y = u(1:n);
    elseif q == 1
        y = u(n + 1:2 * n);
    else
        error('the state of a SwitchSubsystem must be 0 or 1');
    end
end
