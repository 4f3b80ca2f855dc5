type_dep = declare_dependency(dependencies: [base_dep, pangocairo_dep])
