% An output, with no state.
classdef MemorylessSubsystem < hybrid.subsystems.ContinuousSubsystem
    methods
        function part = MemorylessSubsystem(n_inputs, n_outputs, law)
            part = part@hybrid.subsystems.ContinuousSubsystem(0, n_inputs, n_outputs, law);
        end
        function rate = flowMap(varargin)
            rate = zeros(0, 1);
        end
    end
end
