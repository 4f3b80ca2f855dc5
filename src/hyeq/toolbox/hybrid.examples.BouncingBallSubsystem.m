% The same ball, which gains its input in speed at each bounce. Here gamma has the sign of the acceleration.
classdef BouncingBallSubsystem < HybridSubsystem
    properties
        gamma = -9.8;
        lambda = 0.9;
        height_index = 1;
        velocity_index = 2;
    end
    methods
        function ball = BouncingBallSubsystem()
            ball = ball@HybridSubsystem(2, 1);
        end
        function rate = flowMap(ball, x, ~, ~, ~)
            rate = [x(2); ball.gamma];
        end
        function next = jumpMap(ball, x, u, ~, ~)
            next = [x(1); u - ball.lambda * x(2)];
        end
        function inside = flowSetIndicator(~, x, ~, ~, ~)
            inside = any(x >= 0);
        end
        function inside = jumpSetIndicator(~, x, ~, ~, ~)
            inside = all(x <= 0);
        end
    end
end
