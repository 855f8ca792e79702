#include "base/parallel.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace carom {

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads) {
    const int cores = tbb::info::default_concurrency();
    count_ = threads > 0 ? std::min(threads, cores) : cores;
    if (count_ > 1) arena_ = std::make_shared<Arena>(count_);
}

void Workers::for_each_chunk(std::size_t count, const Task& task, std::size_t size) const {
    const std::size_t chunks = (count + size - 1) / size;
    const auto run = [&](std::size_t chunk) {
        task(chunk * size, std::min(count, (chunk + 1) * size));
    };
    const std::size_t threads = std::min<std::size_t>(count_, chunks);
    const auto run_share = [&](std::size_t thread) {
        for (std::size_t chunk = thread * chunks / threads; chunk < (thread + 1) * chunks / threads;
             ++chunk)
            run(chunk);
    };
    if (threads <= 1) {
        for (std::size_t chunk = 0; chunk < chunks; ++chunk) run(chunk);
    } else if (splits_evenly_) {
        arena_->execute([&] {
            tbb::parallel_for(std::size_t{0}, threads, run_share, tbb::static_partitioner());
        });
    } else {
        arena_->execute([&] { tbb::parallel_for(std::size_t{0}, chunks, run); });
    }
}

}  // namespace carom
