% The output number `port` of a Simulink block with the parameters p and the inputs u, at the time t. It is []
% where sizes do not fit. What Simulink calls a 1-D signal is a column here.
function y = hyarc_block(type, p, u, t, port)
switch type
    case 'Ground'
        y = 0;
    case 'Clock'
        y = t;
    case 'Constant'
        y = shaped(p, p.Value);
    case 'InitialCondition'
        y = flat(p.Value);
    case 'Step'
        y = each(p, @step, t, p.Time, p.Before, p.After);
    case 'Sin'
        if strcmp(p.TimeSource, 'Use external signal')
            u = padded(u, 1);
            t = u{1};
        end
        y = each(p, @(t, a, b, w, phase) a * sin(w * t + phase) + b, t, p.Amplitude, p.Bias, p.Frequency, p.Phase);
    case 'DiscretePulseGenerator'
        if strcmp(p.PulseType, 'Time based')
            y = each(p, @(t, a, n, w, d) pulse(t, a, n, w / 100 * n, d), t, p.Amplitude, p.Period, p.PulseWidth, ...
                     p.PhaseDelay);
        elseif isscalar(p.SampleTime) && p.SampleTime > 0
            h = p.SampleTime;
            y = each(p, @pulse, t, p.Amplitude, p.Period * h, p.PulseWidth * h, p.PhaseDelay * h);
        else
            y = [];
        end
    case 'Mux'
        y = mux(p.Inputs, u);
    case 'Demux'
        y = demux(p.Outputs, u{1}, port);
    case 'Selector'
        y = selector(p, u{1});
    case 'Sum'
        y = fold(p.Inputs, u, '+', 0, @(a, b) a + b, @(a, b) a - b);
    case 'Product'
        if strcmp(p.Multiplication, 'Matrix(*)')
            y = matrix_product(operators(p.Inputs, '*'), u);
        else
            y = fold(p.Inputs, u, '*', 1, @(a, b) a * b, @(a, b) a / b);
        end
    case 'Gain'
        y = gain(p.Multiplication, double(p.Gain), double(u{1}));
    case 'Saturate'
        y = each([], @(v, low, high) min(max(v, low), high), u{1}, flat(p.LowerLimit), flat(p.UpperLimit));
    case 'Switch'
        y = switched(p, u);
    case 'MultiPortSwitch'
        y = 0;
        for k = 1:numel(u) - 1
            if u{1} == k, y = u{k + 1}; end
        end
    case 'Logic'
        y = truth(p, logic(p, u));
    case 'RelationalOperator'
        y = truth(p, compare(p.Operator, u{1}, u{2}));
    case 'Compare To Constant'
        y = truth(p, compare(p.relop, u{1}, flat(p.const)));
    case 'Compare To Zero'
        y = truth(p, compare(p.relop, u{1}, 0));
end
end

function v = flat(v)
if isvector(v), v = v(:); end
end

function v = shaped(p, v)
if isstruct(p) && strcmp(p.VectorParams1D, 'on'), v = flat(v); end
end

% An input that nothing is wired to is 0.
function u = padded(u, count)
for k = numel(u) + 1:count
    u{k} = 0;
end
end

% Applies f element by element. A scalar stands for any size, and a column for a row of its length.
function y = each(p, f, varargin)
y = 0;
for k = 1:numel(varargin)
    v = double(shaped(p, varargin{k}));
    varargin{k} = v;
    if isscalar(y) || (isrow(v) && isvector(y) && numel(v) == numel(y))
        y = zeros(size(v));
    elseif ~isscalar(v) && ~isequal(size(v), size(y)) && ~(iscolumn(v) && isrow(y) && numel(v) == numel(y))
        y = [];
        return
    end
end
at = varargin;
for n = 1:numel(y)
    for k = 1:numel(varargin)
        at{k} = varargin{k}(min(n, end));
    end
    y(n) = f(at{:});
end
end

function y = choose(condition, a, b)
if condition, y = a; else, y = b; end
end

function y = step(t, time, before, after)
y = choose(t >= time, after, before);
end

function y = pulse(t, amplitude, period, width, delay)
y = choose(t >= delay && mod(t - delay, period) < width, amplitude, 0);
end

function y = mux(widths, u)
if isscalar(widths), widths = -ones(1, widths); end
u = padded(u, numel(widths));
y = [];
if numel(u) > numel(widths), return, end
for k = 1:numel(u)
    if widths(k) ~= -1 && widths(k) ~= numel(u{k})
        y = [];
        return
    end
    y = [y; u{k}(:)];
end
end

% Outputs of no given width share what is left, and the first of them get one more.
function y = demux(widths, v, port)
if isscalar(widths), widths = -ones(1, widths); end
free = find(widths == -1);
left = numel(v) - sum(widths(widths ~= -1));
for k = 1:numel(free)
    widths(free(k)) = floor(left / numel(free)) + (k <= mod(left, numel(free)));
end
y = [];
if all(widths > 0) && sum(widths) == numel(v) && port <= numel(widths)
    y = flat(v(sum(widths(1:port - 1)) + (1:widths(port))));
end
end

function y = selector(p, v)
index = p.Indices(:) + strcmp(p.IndexMode, 'Zero-based');
if strcmp(p.IndexOptions, 'Select all')
    index = 1:numel(v);
elseif strcmp(p.IndexOptions, 'Starting index (dialog)')
    index = index(1) + (0:p.OutputSizes - 1);
end
y = flat(v(index));
end

% '|+-' is '+-', and '3' is '+++'.
function list = operators(text, plain)
if text(1) >= '1' && text(1) <= '9'
    list = repmat(plain, 1, str2double(text));
else
    list = text(text ~= '|' & text ~= ' ');
end
end

% A block with one input works on the elements of that.
function u = operands(u, count)
u = padded(u, count);
if count == 1, u = num2cell(u{1}(:)); end
end

function y = fold(text, u, plain, y, apply, undo)
list = operators(text, plain);
if numel(u) > numel(list)
    y = [];
    return
end
u = operands(u, numel(list));
for k = 1:numel(u)
    y = each([], choose(list(min(k, end)) == plain, apply, undo), y, u{k});
end
end

function y = matrix_product(list, u)
u = padded(u, numel(list));
y = 1;
for k = 1:numel(u)
    factor = double(u{k});
    if list(k) == '/', factor = inv(factor); end
    if isscalar(y), y = y * factor; else, y = times_from_right(y, factor); end
end
end

function y = gain(mode, K, v)
if strcmp(mode, 'Element-wise(K.*u)')
    y = each([], @(a, b) a * b, flat(K), v);
elseif strcmp(mode, 'Matrix(K*u) (u vector)')
    y = K * v(:);
elseif strcmp(mode, 'Matrix(K*u)')
    y = K * v;
else
    y = times_from_right(v, K);
end
end

% A 1-D signal counts as a row where that fits.
function y = times_from_right(v, K)
if iscolumn(v) && size(K, 1) == numel(v)
    y = (v.' * K).';
else
    y = v * K;
end
end

% A truth value decides by itself, whatever the threshold.
function y = switched(p, u)
if islogical(u{2}) || strcmp(p.Criteria, 'u2 ~= 0')
    passes = compare('~=', u{2}, 0);
else
    passes = compare(strtrim(p.Criteria(4:5)), u{2}, flat(p.Threshold));
end
y = each([], @choose, passes, u{1}, u{3});
if islogical(u{1}) && islogical(u{3}), y = logical(y); end
end

function y = compare(relation, a, b)
switch relation
    case '==', f = @(a, b) a == b;
    case '~=', f = @(a, b) a ~= b;
    case '<', f = @(a, b) a < b;
    case '<=', f = @(a, b) a <= b;
    case '>', f = @(a, b) a > b;
    case '>=', f = @(a, b) a >= b;
end
y = each([], f, a, b);
end

function y = logic(p, u)
if strcmp(p.Operator, 'NOT')
    y = ~u{1};
    return
end
switch p.Operator
    case {'AND', 'NAND'}, f = @(a, b) a & b;
    case {'OR', 'NOR'}, f = @(a, b) a | b;
    otherwise, f = @xor;
end
u = operands(u, p.Inputs);
y = u{1};
for k = 2:numel(u)
    y = each([], f, y, u{k});
end
if p.Operator(1) == 'N', y = ~y; end
end

function y = truth(p, y)
y = logical(y);
if strcmp(p.OutDataTypeStr, 'double'), y = double(y); end
if strcmp(p.OutDataTypeStr, 'uint8'), y = uint8(y); end
end
