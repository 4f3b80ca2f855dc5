% A system given by four methods of a subclass, or by four function handles.
classdef HybridSystem < handle
    properties
        state_dimension
        hyarc_handles = {};
    end
    methods
        function sys = HybridSystem(varargin)
            if nargin >= 4
                sys.hyarc_handles = varargin(1:4);
            end
            if nargin == 1 || nargin == 5
                sys.state_dimension = varargin{end};
            end
        end

        function arc = solve(sys, x0, tspan, jspan, varargin)
            if nargin < 3, tspan = [0 10]; end
            if nargin < 4, jspan = [0 10]; end
            x0 = hyarc_sized(x0, sys.state_dimension, 'x0');
            if nargin == 5 && ~ischar(varargin{1}) && ~isstring(varargin{1})
                config = varargin{1};
            else
                config = HybridSolverConfig(varargin{:});
            end
            maps = sys.hyarc_maps();
            arc = HyEQsolver(maps{:}, x0, tspan, jspan, config.hybrid_priority, config.ode_options, ...
                             config.hyarc_solver, config.mass_matrix, [], sys);
        end
        function maps = hyarc_maps(sys)
            maps = sys.hyarc_handles;
            if isempty(maps)
                maps = {hyarc_method(sys, 'flowMap'), hyarc_method(sys, 'jumpMap'), ...
                        hyarc_method(sys, 'flowSetIndicator'), hyarc_method(sys, 'jumpSetIndicator')};
            end
        end

        function value = flowMap(sys, varargin)
            value = hyarc_given(sys, 1, 'flowMap', varargin);
        end
        function value = jumpMap(sys, varargin)
            value = hyarc_given(sys, 2, 'jumpMap', varargin);
        end
        function value = flowSetIndicator(sys, varargin)
            value = hyarc_given(sys, 3, 'flowSetIndicator', varargin);
        end
        function value = jumpSetIndicator(sys, varargin)
            value = hyarc_given(sys, 4, 'jumpSetIndicator', varargin);
        end
        function value = hyarc_given(sys, which, name, given)
            if isempty(sys.hyarc_handles)
                value = hyarc_lacks_method(sys, name);
            else
                value = hyarc_call(sys.hyarc_handles{which}, given{:});
            end
        end

        function assertInC(sys, varargin)
            hyarc_assert(sys, false, false, hyarc_point(sys, varargin));
        end
        function assertNotInC(sys, varargin)
            hyarc_assert(sys, false, true, hyarc_point(sys, varargin));
        end
        function assertInD(sys, varargin)
            hyarc_assert(sys, true, false, hyarc_point(sys, varargin));
        end
        function assertNotInD(sys, varargin)
            hyarc_assert(sys, true, true, hyarc_point(sys, varargin));
        end
        function checkFunctions(varargin)
        end
        % The arguments of a map, with zeros for those that are not given.
        function point = hyarc_point(sys, given)
            point = {[], 0, 0};
            point(1:numel(given)) = given;
        end
    end
end
