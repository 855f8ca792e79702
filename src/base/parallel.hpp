#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace carom {

/// Shares loops between threads. Work is cut into chunks of a fixed size, so results that are kept
/// by chunk do not depend on the number of threads.
class Workers {
public:
    static constexpr std::size_t chunk_size = 512;
    using Task = std::function<void(std::size_t first, std::size_t end)>;

    /// 0 takes all cores.
    explicit Workers(int threads = 0);

    [[nodiscard]] int count() const { return count_; }

    /// For short loops that come again and again: at most so many threads, each of which takes the
    /// same run of chunks every time, and so finds them in its cache.
    [[nodiscard]] Workers team_of(int threads) const {
        Workers fewer = *this;
        fewer.count_ = std::min(threads, count_);
        fewer.splits_evenly_ = true;
        return fewer;
    }

    [[nodiscard]] static std::size_t chunks_in(std::size_t count) {
        return (count + chunk_size - 1) / chunk_size;
    }
    void for_each_chunk(std::size_t count, const Task& task, std::size_t size = chunk_size) const;

    /// Likewise, while one of the threads first does a chore that cannot be shared.
    void for_each_chunk_beside(const std::function<void()>& chore, std::size_t count,
                               const Task& task, std::size_t size) const {
        std::atomic<std::size_t> taken = 0;
        const auto work = [&](std::size_t thread, std::size_t) {
            if (thread == 0 && chore) chore();
            for (std::size_t first = 0; (first = taken.fetch_add(size)) < count;)
                task(first, std::min(count, first + size));
        };
        for_each_chunk(std::min<std::size_t>(count_, count / size + 1), work, 1);
    }

    /// The result of `part(first, end)` for each chunk.
    template <class Part>
    [[nodiscard]] auto by_chunk(std::size_t count, Part part) const {
        std::vector<decltype(part(0, 0))> results(chunks_in(count));
        for_each_chunk(count, [&](std::size_t first, std::size_t end) {
            results[first / chunk_size] = part(first, end);
        });
        return results;
    }

private:
    struct Arena;
    int count_;
    bool splits_evenly_ = false;
    std::shared_ptr<Arena> arena_;
};

}  // namespace carom
