% Solver settings. What stays empty has Hyarc's default.
classdef HybridSolverConfig < handle
    properties
        hyarc_solver
        hybrid_priority = hybrid.Priority.JUMP;
        mass_matrix
        ode_options = odeset();
    end
    properties (Dependent)
        ode_solver
    end
    methods
        function config = HybridSolverConfig(varargin)
            k = 1;
            while k <= nargin
                name = lower(char(varargin{k}));
                if strcmp(name, 'silent')
                    k = k + 1;
                    continue
                end
                switch name
                    case {'odesolver', 'ode_solver'}
                        config.odeSolver(varargin{k + 1});
                    case {'priority', 'hybrid_priority'}
                        config.priority(varargin{k + 1});
                    case {'massmatrix', 'mass_matrix'}
                        config.mass_matrix = varargin{k + 1};
                    otherwise
                        config.odeOption(name, varargin{k + 1});
                end
                k = k + 2;
            end
        end
        function name = get.ode_solver(config)
            name = config.hyarc_solver;
            if isempty(name), name = 'ode45'; end
        end
        function set.ode_solver(config, value)
            config.hyarc_solver = value;
        end
        function config = odeOption(config, name, value)
            config.ode_options = odeset(config.ode_options, name, value);
        end
        function config = progress(config, varargin)
        end
        function twin = copy(config)
            twin = HybridSolverConfig('odeSolver', config.hyarc_solver, 'priority', config.hybrid_priority, ...
                                      'massMatrix', config.mass_matrix);
            twin.ode_options = config.ode_options;
        end
        function config = odeSolver(config, value)
            config.hyarc_solver = value;
        end
        function config = priority(config, value)
            config.hybrid_priority = hybrid.Priority(value);
        end
        function config = massMatrix(config, value)
            config.mass_matrix = value;
        end
        function config = RelTol(config, value)
            config.odeOption('RelTol', value);
        end
        function config = AbsTol(config, value)
            config.odeOption('AbsTol', value);
        end
        function config = MaxStep(config, value)
            config.odeOption('MaxStep', value);
        end
        function config = Refine(config, value)
            config.odeOption('Refine', value);
        end
        function config = Jacobian(config, value)
            config.odeOption('Jacobian', value);
        end
    end
end
