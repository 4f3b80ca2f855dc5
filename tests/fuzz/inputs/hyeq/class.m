classdef Fuzz < HybridSystem
    properties
        period = 1
    end
    methods
        function this = Fuzz()
            this = this@HybridSystem(1);
        end
        function dx = flowMap(this, x), dx = 1; end
        function xp = jumpMap(this, x, t), xp = 0; end
        function c = flowSetIndicator(this, x), c = x <= this.period; end
        function d = jumpSetIndicator(this, x, t, j), d = x >= this.period; end
    end
end
