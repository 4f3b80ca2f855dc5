#pragma once

#include "type/hy-label.h"
