playback_dep = declare_dependency(dependencies: [model_dep, render_dep])
