#pragma once

#include <functional>

namespace carom {

/// Told now and then what share of a long job is done. It may throw to cancel the job.
using Progress = std::function<void(double share)>;

}  // namespace carom
