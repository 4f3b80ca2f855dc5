equations_core_dep = declare_dependency(dependencies: [hyeq_dep, render_dep])
