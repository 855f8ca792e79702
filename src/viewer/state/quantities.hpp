#pragma once

#include "model/lesson.hpp"
#include "model/unit_labels.hpp"

namespace carom {

/// What a control is called in the window's language, such as "Velocity x".
[[nodiscard]] std::string control_label(const Control& control, int dimensions);
[[nodiscard]] Dimension dimension_of(const Control& control, int dimensions);

}  // namespace carom
