#include "physics/stepped/pair_shortlist.hpp"

#include <utility>

namespace carom::stepped {
namespace {

/// A shortlist serves for about so many substeps.
constexpr int substeps_for_shortlist = 24;
/// It pays only while fewer than one in so many spheres is fast.
constexpr std::size_t spheres_for_one_fast = 5;

}  // namespace

void PairShortlist::test_all(std::span<const NeighborPair> pairs, const RoughTest& test,
                             const Workers& workers) {
    bits_.resize((pairs.size() + PairBits::most - 1) / PairBits::most);
    const auto test_chunk = [&](std::size_t first, std::size_t end) {
        test_pairs(pairs.subspan(first, end - first), test, &bits_[first / PairBits::most]);
    };
    workers.for_each_chunk(pairs.size(), test_chunk, 64 * PairBits::most);
}

void PairShortlist::add(std::uint32_t number, const Assembly& assembly,
                        std::span<const std::uint64_t> lasting) {
    if (is_listed_[number] || assembly.rests(assembly.pairs[number])) return;
    is_listed_[number] = true;
    if (numbers_.size() % 64 == 0) was_lasting_.push_back(0);
    was_lasting_.back() |= bit_of(lasting, number) << numbers_.size() % 64;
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
    for (const std::uint32_t slot : fast_) {
        if (std::exchange(was_fast_[slot], 1) != 0) continue;
        for (const std::uint32_t number : assembly.pairs_at(slot)) {
            if (number < assembly.sphere_pairs()) add(number, assembly, lasting);
        }
    }
}

std::span<const std::uint32_t> PairShortlist::find_approaching(
    const Assembly& assembly, const FloatBodies& flights, const Space& space,
    const ApproachTest& test, std::span<const std::uint64_t> lasting, const Workers& workers) {
    RoughTest rough(test, flights, space);
    found_.clear();
    time_left_ -= test.duration;
    // The test of a pair looks ahead by up to twice the substep.
    if (!lasting.empty() && time_left_ > 2 * test.duration) {
        fast_.swap(hit_);
        find_fast(assembly.integrated, flights, test.slow_speed(), fast_);
        add_fast_spheres(assembly, lasting);
        test_all(pairs_, rough, workers);
        for (std::size_t word = 0; word < bits_.size(); ++word) {
            visit_bits(bits_[word].approaching(was_lasting_[word]), 64 * word,
                       [&](std::uint32_t place) { found_.push_back(numbers_[place]); });
        }
        return found_;
    }
    const double lifetime = substeps_for_shortlist * test.duration;
    rough.near_gap = static_cast<float>(2 * test.slow_speed() * lifetime / flights.units().length);
    test_all(std::span(assembly.pairs).first(assembly.sphere_pairs()), rough, workers);
    for (std::size_t word = 0; word < bits_.size(); ++word) {
        visit_bits(bits_[word].approaching(lasting.empty() ? 0 : lasting[word]), 64 * word,
                   [&](std::uint32_t number) { found_.push_back(number); });
    }
    expire();
    if (lasting.empty() || substeps_to_wait_-- > 0) return found_;
    fast_.clear();
    find_fast(assembly.integrated, flights, test.slow_speed(), fast_);
    const bool pays = fast_.size() * spheres_for_one_fast <= assembly.size();
    substeps_to_wait_ = pays ? 0 : substeps_for_shortlist;
    if (!pays) return found_;
    begin_list(assembly, lasting);
    add_fast_spheres(assembly, lasting);
    time_left_ = lifetime - test.duration;
    return found_;
}

}  // namespace carom::stepped
