% As HybridSystemBuilder, with an input and an output.
classdef HybridSubsystemBuilder < HybridSystemBuilder
    properties
        n_inputs = 0;
        n_outputs
        outputs = {[], []};
    end
    methods
        function sys = build(b)
            n_states = b.n_states;
            if isempty(n_states), n_states = 1; end
            n_outputs = b.n_outputs;
            if isempty(n_outputs), n_outputs = n_states; end
            sys = HybridSubsystem(n_states, b.n_inputs, n_outputs, b.outputs{:});
            sys.hyarc_handles = b.maps;
        end
        function b = output(b, value)
            b.outputs = {value, value};
        end
        function b = flowOutput(b, value)
            b.outputs{1} = value;
        end
        function b = jumpOutput(b, value)
            b.outputs{2} = value;
        end
        function b = inputDimension(b, value)
            b.n_inputs = value;
        end
        function b = inputDim(b, value)
            b.n_inputs = value;
        end
        function b = outputDimension(b, value)
            b.n_outputs = value;
        end
        function b = outputDim(b, value)
            b.n_outputs = value;
        end
    end
end
