gain = 0.5;
system = HybridSystemBuilder().flowMap(@(x) -gain * x).jumpMap(@(x, t) 1) ...
    .flowSetIndicator(@(x) x >= 0.1).jumpSetIndicator(@(x) x <= 0.1).build();
solution = system.solve(1, [0, 10], [0, 5], HybridSolverConfig('AbsTol', 1e-9));
