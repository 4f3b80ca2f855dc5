% The ball of the toolbox's tutorial. Its state is the height and the velocity.
classdef BouncingBall < HybridSystem
    properties
        gamma = 9.8;
        lambda = 0.9;
        height_index = 1;
        velocity_index = 2;
    end
    methods
        function ball = BouncingBall()
            ball = ball@HybridSystem(2);
        end
        function rate = flowMap(ball, x, ~, ~)
            rate = [x(2); -ball.gamma];
        end
        function next = jumpMap(ball, x)
            next = [x(1); -ball.lambda * x(2)];
        end
        function inside = flowSetIndicator(~, x)
            inside = any(x >= 0);
        end
        function inside = jumpSetIndicator(~, x)
            inside = all(x <= 0);
        end
    end
end
