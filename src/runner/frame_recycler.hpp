#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "frames/frame.hpp"

namespace carom {

/// Passes the memory of a frame that nobody holds any more on to the next. Taking a large
/// snapshot's memory from the system and clearing it costs as much as filling it.
class FrameRecycler {
public:
    /// Any thread may be the last to let go of it, even after the recycler has gone.
    [[nodiscard]] std::shared_ptr<const Frame> share(Frame frame) const {
        const auto recycle = [spare = spare_](Frame* released) {
            const std::unique_ptr<Frame> owned(released);
            const std::scoped_lock lock(spare->mutex);
            std::swap(spare->spheres, owned->snapshot.spheres);
        };
        return {std::make_unique<Frame>(std::move(frame)).release(), recycle};
    }

    /// The spheres of the frame that was let go last, or none.
    [[nodiscard]] std::vector<Particle> take_memory() const {
        const std::scoped_lock lock(spare_->mutex);
        return std::exchange(spare_->spheres, {});
    }

private:
    struct Spare {
        std::mutex mutex;
        std::vector<Particle> spheres;
    };

    std::shared_ptr<Spare> spare_ = std::make_shared<Spare>();
};

}  // namespace carom
