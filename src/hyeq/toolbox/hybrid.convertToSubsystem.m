% The same system as a subsystem with no input, whose output is its state.
function part = convertToSubsystem(sys)
    part = HybridSubsystem(sys.state_dimension);
    maps = sys.hyarc_maps();
    for k = 1:4
        part.hyarc_handles{k} = @(x, ~, t, j) hyarc_call(maps{k}, x, t, j);
    end
end
