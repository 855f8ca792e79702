#pragma once

#include <algorithm>

#include "physics/neighbors/float_copy.hpp"

namespace carom {

/// Blocks of the float copy that wait for the filter. Each `visit` is called with a `FilterMatch`.
class Shortlist {
public:
    Shortlist(Filter filter, const FloatBlock* float_copy, const Probe& probe)
        : filter_(filter), float_copy_(float_copy), probe_(probe) {}

    /// Lists four runs of slots at once, or returns false if one is too long for that.
    bool start_with(Ints first_slots, Ints end_slots) {
        static_assert(FloatBlock::lanes == 1U << 3U);
        const Ints first = first_slots >> 3;
        const Ints sizes = (((end_slots + 7) >> 3) - first) & (first_slots < end_slots);
        const Ints too_long = sizes > 4;
        if (any_set(too_long) || too_long[3] != 0) return false;
        for (int run = 0; run < 4; ++run) {
            write_run(first[run]);
            count_ += sizes[run];
        }
        return true;
    }

    /// Adds the blocks that hold these slots. Their other lanes are tested too, which is harmless.
    template <class Visit>
    void add(std::uint32_t first_slot, std::uint32_t end_slot, Visit& visit) {
        std::uint32_t block = first_slot / FloatBlock::lanes;
        const std::uint32_t last = (end_slot + FloatBlock::lanes - 1) / FloatBlock::lanes;
        std::uint32_t left =
            (last - block) & (0U - static_cast<std::uint32_t>(first_slot < end_slot));
        while (true) {
            if (count_ + stride > blocks_.size()) [[unlikely]]
                flush_early(visit);
            write_run(static_cast<std::int32_t>(block));
            if (left <= stride) break;
            count_ += stride;
            block += stride;
            left -= stride;
        }
        count_ += left;
    }

    template <class Visit>
    void flush(Visit& visit) {
        std::array<FilterMatch, std::size_t{most_blocks_filtered} * FloatBlock::lanes> passed;
        const std::uint32_t count =
            filter_(float_copy_, {blocks_.data(), count_}, probe_, passed.data());
        for (std::uint32_t i = 0; i < count; ++i) visit(passed[i]);
        count_ = 0;
    }

private:
    static constexpr std::uint32_t stride = 4;

    /// Writing a fixed number, and keeping those needed, avoids a branch that cannot be foreseen.
    void write_run(std::int32_t first_block) {
        const Ints run = first_block + Ints{0, 1, 2, 3};
        std::memcpy(&blocks_[count_], &run, sizeof run);
    }

    template <class Visit>
    [[gnu::noinline]] void flush_early(Visit visit) {
        flush(visit);
    }

    Filter filter_;
    const FloatBlock* float_copy_;
    const Probe& probe_;
    std::array<std::uint32_t, most_blocks_filtered> blocks_;
    std::size_t count_ = 0;
};

}  // namespace carom
