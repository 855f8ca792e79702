#pragma once

#include "physics/exact/booking.hpp"

namespace carom::exact {

/// Gives the same bits as `book_impact` for many impacts in one space, where the kinetic stress is
/// steady between them. Threads cannot share this work, so it takes the pairs in batches, whose
/// sums stay in vector registers.
class BatchBooker {
public:
    BatchBooker(const OpenSpace& space, KineticStress& kinetic, Ledger& ledger)
        : space_(space), kinetic_(kinetic), ledger_(ledger) {}

    void add(double when, const Impact& impact) {
        if (!impact.is_pair()) {
            flush();
            book_any_impact(when, impact, space_, kinetic_, ledger_);
            return;
        }
        const Exchange& exchange = impact.exchange;
        if (exchange.dissipated != 0) ledger_.dissipated_energy += exchange.dissipated;
        if (exchange.added != 0) ledger_.added_energy += exchange.added;
        Pair& pair = pairs_[size_];
        pair.offset = impact.offset;
        pair.impulse = exchange.impulse;
        pair.velocity_sum = exchange.velocity_sum;
        pair.time = when;
        if (++size_ == pairs_.size()) flush();
    }

    /// To be called after the last.
    [[gnu::noinline]] void flush();

private:
    static constexpr std::size_t most_pairs = 64;

    /// Each vector is followed by another number, so that it can be read as four.
    struct Pair {
        Vec3 offset;
        Vec3 impulse;
        Vec3 velocity_sum;
        double time;
    };

    /// The diagonals of the two stresses' integrals since the impact before, and that time.
    struct Diagonals {
        std::array<double, 4> kinetic;
        std::array<double, 4> whole;
        double duration;
    };

    void add_stresses();

    OpenSpace space_;
    KineticStress& kinetic_;
    Ledger& ledger_;
    std::size_t size_ = 0;
    std::array<Pair, most_pairs> pairs_{};
    std::array<Diagonals, most_pairs> diagonals_{};
    std::array<Integrals, most_pairs> parts_{};
};

}  // namespace carom::exact
