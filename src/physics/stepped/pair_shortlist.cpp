#include "physics/stepped/pair_shortlist.hpp"

#include <cstring>
#include <utility>

namespace carom::stepped {
namespace {

/// A shortlist serves for about so many substeps.
constexpr double substeps_for_shortlist = 24;
/// It pays only while fewer than one in so many spheres is fast.
constexpr std::size_t spheres_for_one_fast = 5;

}  // namespace

void PairShortlist::reset(const Assembly& assembly) {
    is_fast_.assign(assembly.size(), 0);
    expire();
}

void PairShortlist::test_all(std::span<const NeighborPair> pairs, const Assembly& assembly,
                             const Space& space, const ApproachTest& test, double near_gap,
                             const Workers& workers) {
    bits_.resize((pairs.size() + PairBits::most - 1) / PairBits::most);
    const auto test_chunk = [&](std::size_t first, std::size_t end) {
        test_pairs(pairs.subspan(first, end - first), assembly.bodies.data(), space, test, near_gap,
                   &bits_[first / PairBits::most]);
    };
    workers.for_each_chunk(pairs.size(), test_chunk, 64 * PairBits::most);
}

void PairShortlist::add(std::uint32_t number, const Assembly& assembly,
                        std::span<const std::uint64_t> lasting) {
    if (is_listed_[number] || assembly.rests(assembly.pairs[number])) return;
    is_listed_[number] = true;
    if (numbers_.size() % 64 == 0) was_lasting_.push_back(0);
    was_lasting_.back() |= (lasting[number / 64] >> number % 64 & 1U) << numbers_.size() % 64;
    numbers_.push_back(number);
    pairs_.push_back(assembly.pairs[number]);
}

/// From the bits of all pairs.
void PairShortlist::begin_list(const Assembly& assembly, std::span<const std::uint64_t> lasting) {
    was_fast_.assign(assembly.size(), 0);
    is_listed_.assign(assembly.sphere_pairs(), false);
    numbers_.clear();
    pairs_.clear();
    was_lasting_.clear();
    for (std::size_t word = 0; word < bits_.size(); ++word) {
        visit_bits(bits_[word].near & ~lasting[word], 64 * word,
                   [&](std::uint32_t number) { add(number, assembly, lasting); });
    }
}

void PairShortlist::add_fast_spheres(const Assembly& assembly,
                                     std::span<const std::uint64_t> lasting) {
    // Nearly all flags are 0, and a search for bytes skips many at once.
    const std::uint8_t* const flags = is_fast_.data();
    for (std::size_t slot = 0; slot < is_fast_.size(); ++slot) {
        const void* const next = std::memchr(flags + slot, 1, is_fast_.size() - slot);
        if (!next) return;
        slot = static_cast<const std::uint8_t*>(next) - flags;
        is_fast_[slot] = 0;
        if (std::exchange(was_fast_[slot], 1) != 0) continue;
        for (const std::uint32_t number : assembly.pairs_at(static_cast<std::uint32_t>(slot))) {
            if (number < assembly.sphere_pairs()) add(number, assembly, lasting);
        }
    }
}

std::span<const std::uint32_t> PairShortlist::find_approaching(
    const Assembly& assembly, const Space& space, const ApproachTest& test,
    std::span<const std::uint64_t> lasting, const Workers& workers) {
    found_.clear();
    time_left_ -= test.duration;
    // The test of a pair looks ahead by up to twice the substep.
    if (!lasting.empty() && time_left_ > 2 * test.duration) {
        add_fast_spheres(assembly, lasting);
        test_all(pairs_, assembly, space, test, 0, workers);
        for (std::size_t word = 0; word < bits_.size(); ++word) {
            visit_bits(bits_[word].approaching(was_lasting_[word]), 64 * word,
                       [&](std::uint32_t place) { found_.push_back(numbers_[place]); });
        }
        return found_;
    }
    const double lifetime = substeps_for_shortlist * test.duration;
    test_all(std::span(assembly.pairs).first(assembly.sphere_pairs()), assembly, space, test,
             2 * test.slow_speed() * lifetime, workers);
    for (std::size_t word = 0; word < bits_.size(); ++word) {
        visit_bits(bits_[word].approaching(lasting.empty() ? 0 : lasting[word]), 64 * word,
                   [&](std::uint32_t number) { found_.push_back(number); });
    }
    const auto fast = static_cast<std::size_t>(std::ranges::count(is_fast_, 1));
    if (lasting.empty() || fast * spheres_for_one_fast > assembly.size()) {
        std::ranges::fill(is_fast_, 0);
        expire();
    } else {
        begin_list(assembly, lasting);
        time_left_ = lifetime - test.duration;
    }
    return found_;
}

}  // namespace carom::stepped
