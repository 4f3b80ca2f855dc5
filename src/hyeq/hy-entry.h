/* The three ways in: a script, a class by itself, and a folder laid out for Simulink. */
#pragma once

#include "hyeq/hy-session.h"

/* The file to start from: `path` itself, or a folder's script. The caller frees it. */
char *hy_find_entry(const char *path, HySearch *search, HyDiagnostic **problem);
/* The folder that MATLAB would be in: the file's, or the one that holds its package. The caller frees it. */
char *hy_entry_folder(const char *entry);
/* Runs the file until the session has a model, or fails the evaluator, or reaches the end. */
gboolean hy_run_entry(HySession *session, const HyTree *entry);
