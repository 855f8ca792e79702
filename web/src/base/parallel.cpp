#include "base/parallel.hpp"

#include <algorithm>

// Threads would need HTTP headers that a disk or a plain host does not send.

namespace carom {

Workers::Workers(int /*threads*/) : count_(1) {}

void Workers::for_each_chunk(std::size_t count, const Task& task, std::size_t size) const {
    for (std::size_t first = 0; first < count; first += size)
        task(first, std::min(count, first + size));
}

}  // namespace carom
