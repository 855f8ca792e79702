#pragma once

namespace carom {

/// Who calls a worker's `step`. A page in a browser has no threads, and steps between its frames.
enum class SteppedBy { own_thread, caller };

}  // namespace carom
