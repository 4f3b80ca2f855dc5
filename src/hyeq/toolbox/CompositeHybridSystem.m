% Subsystems that feed each other. The state is their states, and then their counts of jumps.
classdef CompositeHybridSystem < HybridSystem
    properties
        subsys_count = 0;
        hyarc_parts = {};
        hyarc_names = {};
        hyarc_rows = {};    % of each part in the state
        hyarc_inputs = {};  % a row for each part: for flows, and for jumps
    end
    methods
        function sys = CompositeHybridSystem(varargin)
            name = '';
            used = 0;
            for k = 1:nargin
                part = varargin{k};
                if ischar(part) || isstring(part)
                    name = part;
                    continue
                end
                n = sys.subsys_count + 1;
                sys.subsys_count = n;
                sys.hyarc_parts{n} = part;
                sys.hyarc_names{n} = name;
                name = '';
                hyarc_find_part(n, sys.hyarc_parts, sys.hyarc_names);
                sys.hyarc_rows{n} = used + (1:part.state_dimension)';
                sys.hyarc_inputs(n, 1:2) = {@() zeros(part.input_dimension, 1)};
                used = used + part.state_dimension;
            end
            sys.state_dimension = used + sys.subsys_count;
        end

        function setInput(sys, which, law)
            sys.setFlowInput(which, law);
            sys.setJumpInput(which, law);
        end
        function setFlowInput(sys, which, law)
            law = hyarc_input_law(law, sys.subsys_count);
            sys.hyarc_inputs{hyarc_find_part(which, sys.hyarc_parts, sys.hyarc_names), 1} = law;
        end
        function setJumpInput(sys, which, law)
            law = hyarc_input_law(law, sys.subsys_count);
            sys.hyarc_inputs{hyarc_find_part(which, sys.hyarc_parts, sys.hyarc_names), 2} = law;
        end
        function law = getFlowInput(sys, which)
            law = sys.hyarc_inputs{hyarc_find_part(which, sys.hyarc_parts, sys.hyarc_names), 1};
        end
        function law = getJumpInput(sys, which)
            law = sys.hyarc_inputs{hyarc_find_part(which, sys.hyarc_parts, sys.hyarc_names), 2};
        end

        function arc = solve(sys, starts, tspan, jspan, varargin)
            x0 = starts;
            if iscell(starts)
                starts = hyarc_sized(starts, sys.subsys_count, 'starts');
                x0 = [];
                for k = 1:numel(starts)
                    start = hyarc_sized(starts{k}, numel(sys.hyarc_rows{k}), 'start', k);
                    x0 = [x0; start(:)];
                end
                x0 = [x0; jspan(1) * ones(sys.subsys_count, 1)];
            end
            arc = solve@HybridSystem(sys, x0, tspan, jspan, varargin{:});
        end

        function rate = flowMap(sys, x, t)
            points = hyarc_points(sys, x, t, 1);
            rate = zeros(size(x));
            for k = 1:sys.subsys_count
                rate(sys.hyarc_rows{k}) = hyarc_apply(sys, k, 'flowMap', points, numel(sys.hyarc_rows{k}));
            end
        end
        function next = jumpMap(sys, x, t)
            points = hyarc_points(sys, x, t, 2);
            next = x;
            for k = 1:sys.subsys_count
                if hyarc_apply(sys, k, 'jumpSetIndicator', points, 1)
                    next(sys.hyarc_rows{k}) = hyarc_apply(sys, k, 'jumpMap', points, numel(sys.hyarc_rows{k}));
                    next(end - sys.subsys_count + k) = points{k, 4} + 1;
                end
            end
        end
        function inside = flowSetIndicator(sys, x, t)
            points = hyarc_points(sys, x, t, 1);
            inside = true;
            for k = 1:sys.subsys_count
                inside = inside && hyarc_apply(sys, k, 'flowSetIndicator', points, 1);
            end
        end
        function inside = jumpSetIndicator(sys, x, t)
            points = hyarc_points(sys, x, t, 2);
            inside = false;
            for k = 1:sys.subsys_count
                inside = inside || hyarc_apply(sys, k, 'jumpSetIndicator', points, 1);
            end
        end

        function value = hyarc_apply(sys, k, name, points, count)
            value = hyarc_sized(hyarc_call(hyarc_method(sys.hyarc_parts{k}, name), points{k, :}), count, name, k);
        end

        % A row of x, u, t and j for each part. Inputs and outputs start as unknown, and each round finds
        % those that need only what is known by then. What is left lies on an algebraic loop.
        function points = hyarc_points(sys, x, t, kind)
            n = sys.subsys_count;
            points = cell(n, 4);
            y = cell(1, n);
            for k = 1:n
                y{k} = hyarc_pending();
                points(k, :) = {x(sys.hyarc_rows{k}), hyarc_pending(), t, x(end - n + k)};
            end
            for round = 0:n
                for k = 1:n
                    if ~hyarc_is_known(y{k})
                        y{k} = hyarc_call(sys.hyarc_parts{k}.hyarc_outputs{kind}, points{k, :});
                    end
                end
                found = true;
                for k = 1:n
                    if ~hyarc_is_known(points{k, 2})
                        points{k, 2} = hyarc_call(sys.hyarc_inputs{k, kind}, y{:}, points{k, 3:4});
                    end
                    found = found && hyarc_is_known(points{k, 2});
                end
                if found, break, end
            end
            for k = 1:n
                points{k, 2} = hyarc_sized(points{k, 2}, sys.hyarc_parts{k}.input_dimension, 'input', k);
            end
        end
    end
end
