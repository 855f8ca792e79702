#include "runner/sliced_placement.hpp"

#include <algorithm>
#include <iterator>

#include "physics/placement/populate.hpp"

namespace carom {
namespace {

/// Most scenes are placed within this, and so start at the first try.
constexpr std::chrono::milliseconds first_slice{10};

}  // namespace

Snapshot SlicedPlacement::place(const Scene& scene, Notes& notes) {
    if (!job_) {
        scene_ = scene;
        notes_.clear();
        job_.emplace(populate_in_slices(scene_, notes_));
    }
    if (go_on(first_slice)) throw Unfinished{};
    Sliced<Snapshot> finished = std::move(*job_);
    drop();
    std::ranges::move(notes_, std::back_inserter(notes));
    return finished.take();
}

bool SlicedPlacement::go_on(Clock::duration slice) {
    const Clock::time_point deadline = Clock::now() + slice;
    while (job_->go_on()) {
        if (Clock::now() >= deadline) return true;
    }
    return false;
}

void SlicedPlacement::drop() {
    job_.reset();
    scene_ = {};
}

}  // namespace carom
