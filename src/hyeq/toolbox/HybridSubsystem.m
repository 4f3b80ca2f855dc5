% A part of a composite system. Its four maps take (x, u, t, j).
classdef HybridSubsystem < HybridSystem
    properties
        input_dimension = 0;
        output_dimension
        hyarc_outputs   % for flows, and for jumps
    end
    methods
        function part = HybridSubsystem(n_states, n_inputs, n_outputs, flow_output, jump_output)
            part = part@HybridSystem(n_states);
            if nargin >= 2, part.input_dimension = n_inputs; end
            if nargin < 3, n_outputs = n_states; end
            if nargin < 4, flow_output = []; end
            if nargin < 5, jump_output = flow_output; end
            if isempty(flow_output), flow_output = @(x) x(1:n_outputs); end
            if isempty(jump_output), jump_output = @(x) x(1:n_outputs); end
            part.output_dimension = n_outputs;
            part.hyarc_outputs = {flow_output, jump_output};
        end
        function y = output(part, varargin)
            y = part.flowOutput(varargin{:});
        end
        function y = flowOutput(part, varargin)
            y = hyarc_call(part.hyarc_outputs{1}, varargin{:});
        end
        function y = jumpOutput(part, varargin)
            y = hyarc_call(part.hyarc_outputs{2}, varargin{:});
        end
        function point = hyarc_point(part, given)
            point = {zeros(part.state_dimension, 1), zeros(part.input_dimension, 1), 0, 0};
            point(1:numel(given)) = given;
        end
    end
end
