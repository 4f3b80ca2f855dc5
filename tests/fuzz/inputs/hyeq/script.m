global p
p.rate = 2; p.top = 1;
K = lqr([0 1; 0 0], [0; 1], eye(2), 1);
n = 0; while n < 3, n = n + 1; levels(n) = n / 3; end
options = odeset('RelTol', 1e-6, 'MaxStep', 0.1);
[t, j, x] = HyEQsolver(@f, @(x) [0; levels(2) * K(1)], @(x) x(1) <= p.top, @D, [0; 0], [0 2], [0 9], 1, options);
plot(t, x)
function dx = f(x)
    global p
    dx = [p.rate; -x(2)];
end
function inside = D(x)
    if x(1) >= 1, inside = 1; else, inside = 0; end
end
