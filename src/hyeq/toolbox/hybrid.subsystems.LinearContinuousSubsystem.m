% x' = A x + B u and y = C x + D u.
classdef LinearContinuousSubsystem < hybrid.subsystems.ContinuousSubsystem
    properties
        A
        B
        C
        D
    end
    methods
        function part = LinearContinuousSubsystem(A, B, C, D)
            if nargin < 3, C = eye(size(A)); end
            law = @(x) C * x;
            if nargin < 4 || isempty(D)
                D = zeros(size(C, 1), size(B, 2));
            elseif any(D(:))
                law = @(x, u) C * x + D * u;
            end
            part = part@hybrid.subsystems.ContinuousSubsystem(size(A, 1), size(B, 2), size(C, 1), law);
            [part.A, part.B, part.C, part.D] = deal(A, B, C, D);
        end
        function rate = flowMap(part, x, u, ~, ~)
            rate = part.A * x + part.B * u;
        end
    end
end
