verify_lib = static_library('hy-verify', 'hy-agreement.c', 'hy-rounding.c', 'hy-verify.c', dependencies: solve_dep)
verify_dep = declare_dependency(link_with: verify_lib, dependencies: solve_dep)
