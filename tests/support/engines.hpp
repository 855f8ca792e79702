#pragma once

#include "sim/engine.hpp"

namespace carom::test {

[[nodiscard]] inline Measurements measure_now(const Engine& engine) {
    return engine.measure(engine.snapshot());
}

}  // namespace carom::test
