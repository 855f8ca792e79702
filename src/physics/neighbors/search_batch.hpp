#pragma once

#include <vector>

#include "base/large_array.hpp"
#include "physics/neighbors/float_copy.hpp"

namespace carom {

/// Searches that go through the filter together. One search is a long chain of steps that each wait
/// for the last; taking every step for many searches in turn lets the processor overlap them.
class SearchBatch {
public:
    void clear() {
        scans_.clear();
        block_counts_ = Ints{};
        match_count_ = 0;
    }

    void add(const Scan& scan) {
        scans_.push_back(scan);
        block_counts_ += scan.runs.sizes;
    }

    void run(Filter filter, std::span<const FloatBlock> float_copy) {
        const std::size_t room = std::size_t{FilterSpace::padding} + block_counts_[0] +
                                 block_counts_[1] + block_counts_[2] + block_counts_[3];
        if (blocks_.size() < room) {
            blocks_.resize(2 * room);
            scans_by_block_.resize(2 * room);
            lanes_.resize(2 * room);
            resize_anew(matches_, 2 * room * FloatBlock::lanes);
        }
        veils_.resize(float_copy.size());
        match_count_ = filter(float_copy.data(), scans_,
                              {blocks_.data(), scans_by_block_.data(), lanes_.data(), veils_.data(),
                               matches_.data()});
    }

    /// In the order of their scans.
    [[nodiscard]] std::span<const FilterMatch> matches() const {
        return {matches_.data(), match_count_};
    }
    [[nodiscard]] const Scan& scan_of(const FilterMatch& match) const { return scans_[match.scan]; }

private:
    std::vector<Scan> scans_;
    Ints block_counts_{};
    std::vector<std::uint32_t> blocks_;
    std::vector<std::uint32_t> scans_by_block_;
    std::vector<std::uint8_t> lanes_;
    std::vector<std::uint8_t> veils_;
    LargeArray<FilterMatch> matches_;
    std::size_t match_count_ = 0;
};

}  // namespace carom
