#include "io/particle_file.hpp"

#include <fmt/format.h>

#include "io/formats/detect.hpp"
#include "io/formats/elements.hpp"

namespace carom {
namespace {

constexpr std::uint64_t slice_bytes = 4U << 20U;
constexpr std::size_t slice_frames = 2000;
/// A fault in each of a million frames must not bury the user, or fill the memory.
constexpr std::size_t most_notes = 30;

/// A label is an element where the mass agrees or, without masses, where it is spelt as one.
bool is_element(const ParticleFrame& frame, std::size_t sphere, int number) {
    if (number == 0 || !frame.species_are_labels) return number != 0;
    if (frame.has_masses)
        return std::abs(frame.spheres[sphere].mass / atomic_mass(number) - 1) < 0.01;
    return frame.species_names[frame.species[sphere]] == element_symbol(number);
}

void add_elements(ParticleFrame& frame) {
    std::vector<int> numbers(frame.species_names.size());
    std::ranges::transform(frame.species_names, numbers.begin(), atomic_number);
    if (std::ranges::none_of(numbers, std::identity{})) return;
    Column column{std::string(element_column), std::vector<double>(frame.species.size())};
    for (std::size_t i = 0; i < frame.species.size(); ++i) {
        const int number = numbers[frame.species[i]];
        if (is_element(frame, i, number)) column.values[i] = number;
    }
    if (std::ranges::none_of(column.values, [](double number) { return number > 0; })) return;
    std::erase_if(frame.columns, [](const Column& other) { return other.name == element_column; });
    frame.columns.push_back(std::move(column));
}

/// The types that a frame gives as numbers.
std::set<int> numbered_types(const ParticleFrame& frame) {
    std::set<int> types;
    for (const Particle& sphere : frame.spheres) types.insert(sphere.type);
    for (const auto& [name, number] : frame.type_numbers) types.erase(number);
    return types;
}

}  // namespace

ParticleFile::ParticleFile(const std::filesystem::path& file, const TableOptions& options,
                           ReadProgress progress)
    : reader_(file) {
    Notes notes;
    format_ = detect_format(reader_, options, notes);
    notes_.add_all(std::move(notes));
    unindexed_ = reader_.place();
    set_progress(std::move(progress));
    if (!has_frame(0)) throw reader_.error("the file has no frame; expected spheres");
}

void ParticleFile::index_one() {
    reader_.seek(unindexed_);
    Notes notes;
    if (const auto count = format_->scan(reader_, index_.size(), notes)) {
        index_.push_back({std::exchange(unindexed_, reader_.place()), *count});
        indexed_share_ = std::max(indexed_share_, reader_.share());
    } else {
        is_indexed_ = true;
        if (reader_.was_cut_short() && notes.empty())
            notes_.add(reader_.note("the file is cut short, so frames may be missing at its end"));
    }
    // These are few, and may tell of a lost frame, so no limit holds them back.
    notes_.add_all(std::move(notes));
}

bool ParticleFile::index_more() {
    const std::uint64_t last_byte = unindexed_.offset + slice_bytes;
    const std::size_t last_frame = frames() + slice_frames;
    while (!is_indexed_ && unindexed_.offset < last_byte && frames() < last_frame) index_one();
    return is_indexed_;
}

bool ParticleFile::has_frame(std::size_t frame) {
    while (!is_indexed_ && frames() <= frame) index_one();
    return frame < frames();
}

std::size_t ParticleFile::find(std::int64_t frame) {
    if (frame >= 0 && has_frame(static_cast<std::size_t>(frame)))
        return static_cast<std::size_t>(frame);
    while (!is_indexed_) index_one();
    const std::int64_t count = std::ssize(index_);
    if (frame < 0 && frame >= -count) return static_cast<std::size_t>(frame + count);
    throw Error(fmt::format("{}: there is no frame {}; the file has {}, so choose from {} to {}",
                            reader_.file().string(), frame, counted(frames(), "frame"), -count,
                            count - 1));
}

ParticleFrame ParticleFile::read(std::size_t frame) {
    const Entry entry = index_.at(frame);
    reader_.seek(entry.start);
    Notes notes;
    ParticleFrame result = format_->read(reader_, frame, entry.spheres, notes);
    for (std::string& note : notes) {
        if (notes_.count() < most_notes) notes_.add(std::move(note));
    }
    add_elements(result);
    if (frame > 0 && !result.type_numbers.empty()) number_types_as_at_first(result);
    return result;
}

/// A name keeps the number that it had in the first frame, in whatever order the rows come, unless
/// this frame uses that number for a type of its own.
void ParticleFile::number_types_as_at_first(ParticleFrame& frame) {
    if (!first_types_) {
        const ParticleFrame first = read(0);
        first_types_ = {first.type_numbers, numbered_types(first)};
    }
    std::set<int> taken = numbered_types(frame);
    auto types = first_types_->named;
    std::erase_if(types, [&](const auto& type) { return taken.contains(type.second); });
    taken.insert(first_types_->numbered.begin(), first_types_->numbered.end());
    for (const auto& [name, number] : types) taken.insert(number);
    std::map<int, int> renumbered;
    int next = 1;
    for (const auto& [name, number] : frame.type_numbers) {
        while (taken.contains(next)) ++next;
        const auto [type, is_new] = types.try_emplace(name, next);
        renumbered[number] = type->second;
        next += is_new ? 1 : 0;
    }
    for (Particle& sphere : frame.spheres) {
        const auto found = renumbered.find(sphere.type);
        if (found != renumbered.end()) sphere.type = found->second;
    }
    frame.type_numbers = std::move(types);
}

}  // namespace carom
