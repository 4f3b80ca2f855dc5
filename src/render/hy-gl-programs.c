#include "render/hy-gl-programs.h"

#include <glib/gi18n-lib.h>

static const char vertex_shader[] =
    "in vec2 position;\n"
    "in vec3 carried;\n"
    "uniform vec2 size;\n"
    "out vec3 at;\n"
    "void main() {\n"
    "  at = carried;\n"
    "  gl_Position = vec4((2.0 * position / size - 1.0) * vec2(1, -1), 0, 1);\n"
    "}\n";

static const char fragment_start[] = "in vec3 at;\n"
                                     "uniform vec4 color;\n"
                                     "uniform vec3 shape;\n"
                                     "uniform sampler2D image;\n"
                                     "out vec4 result;\n"
                                     "float cover(float depth) { return clamp(depth, 0.0, 1.0); }\n"
                                     "void main() {\n";

static const char *const fragment_bodies[HY_N_PROGRAMS] = {
    [HY_PROGRAM_FLAT] = "result = color;",
    [HY_PROGRAM_LINE] = "float past_end = max(max(-at.y, at.y - at.z), 0.0);\n"
                        "result = color * cover(shape.x - length(vec2(at.x, past_end)));",
    [HY_PROGRAM_DASHED] =
        "float period = shape.y + shape.z;\n"
        "float from_middle = abs(mod(at.y + 0.5 * shape.z, period) - 0.5 * period);\n"
        "result = color * (cover(shape.x - abs(at.x)) * cover(0.5 * shape.y + 0.5 - from_middle));",
    [HY_PROGRAM_MARKER] = "vec2 p = abs(at.xy);\n"
                          "float r = shape.z < 0.5 ? length(p) : shape.z < 1.5 ? max(p.x, p.y)\n"
                          "                                                    : 0.70711 * (p.x + p.y);\n"
                          "result = color * (cover(shape.x + 0.5 - r) - cover(shape.y + 0.5 - r));",
    /* Images hold cairo's order of channels. */
    [HY_PROGRAM_IMAGE] = "result = color * texture(image, at.xy).bgra;",
};

static void attach_shader(GLuint program, GLenum stage, const char *start, const char *body,
                          const char *end) {
  const char *version =
      epoxy_is_desktop_gl() ? "#version 150 core\n" : "#version 300 es\nprecision highp float;\n";
  const char *sources[] = {version, start, body, end};
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, G_N_ELEMENTS(sources), sources, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

gboolean hy_program_build(HyProgram *program, HyProgramKind kind, GError **error) {
  GLuint id = glCreateProgram();
  attach_shader(id, GL_VERTEX_SHADER, vertex_shader, "", "");
  attach_shader(id, GL_FRAGMENT_SHADER, fragment_start, fragment_bodies[kind], "\n}\n");
  glBindAttribLocation(id, 0, "position");
  glBindAttribLocation(id, 1, "carried");
  glLinkProgram(id);
  GLint linked = GL_FALSE;
  glGetProgramiv(id, GL_LINK_STATUS, &linked);
  if (!linked) {
    char log[512] = "";
    glGetProgramInfoLog(id, sizeof log, NULL, log);
    glDeleteProgram(id);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _("The graphics driver refused a shader: %s"),
                log);
    return FALSE;
  }
  *program = (HyProgram){id, glGetUniformLocation(id, "size"), glGetUniformLocation(id, "color"),
                         glGetUniformLocation(id, "shape")};
  return TRUE;
}
