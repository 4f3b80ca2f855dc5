% Collects f, g, C and D. A map that is not given is 0, and a set is empty.
classdef HybridSystemBuilder < handle
    properties
        maps = {@(x) 0, @(x) 0, @(x) false, @(x) false};
        n_states
    end
    methods
        function sys = build(b)
            sys = HybridSystem(b.maps{:}, b.n_states);
        end
        function b = f(b, value)
            b.maps{1} = value;
        end
        function b = flowMap(b, value)
            b.maps{1} = value;
        end
        function b = g(b, value)
            b.maps{2} = value;
        end
        function b = jumpMap(b, value)
            b.maps{2} = value;
        end
        function b = C(b, value)
            b.maps{3} = value;
        end
        function b = flowSetIndicator(b, value)
            b.maps{3} = value;
        end
        function b = D(b, value)
            b.maps{4} = value;
        end
        function b = jumpSetIndicator(b, value)
            b.maps{4} = value;
        end
        function b = stateDimension(b, value)
            b.n_states = value;
        end
        function b = stateDim(b, value)
            b.n_states = value;
        end
    end
end
