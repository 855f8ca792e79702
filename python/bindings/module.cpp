// carom._core: the public C++ library, call for call. The package around it checks arguments, and
// lets only one thread at a time use an object that can change.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "arrays.hpp"
#include "carom/error.hpp"
#include "carom/io.hpp"
#include "carom/keys.hpp"
#include "carom/plots.hpp"
#include "carom/trajectory.hpp"
#include "carom/version.hpp"

namespace carom::python {
namespace {

using Path = std::filesystem::path;
using Pairs = std::vector<std::pair<std::string, std::string>>;
using Texts = std::vector<std::string>;
using Collisions = std::vector<CollisionEvent>;

/// Collisions that are being gathered over several calls.
struct CollisionList {
    Collisions events;
};

std::vector<Setting> settings_in(const Pairs& pairs) {
    std::vector<Setting> settings;
    settings.reserve(pairs.size());
    for (const auto& [key, value] : pairs) settings.push_back({key, value});
    return settings;
}

template <class Value>
nb::bytes packed(const Value& value) {
    const std::string bytes = pack(value);
    return nb::bytes(bytes.data(), bytes.size());
}

/// What a saved or drawn state takes from its scene.
Scene recipe_of(const Scene& scene) {
    return {.title = scene.title,
            .description = scene.description,
            .seed = scene.seed,
            .view = scene.view,
            .keyframes = scene.keyframes,
            .topic = scene.topic};
}

nb::tuple tuple_of(Vec3 vector) {
    return nb::make_tuple(vector.x, vector.y, vector.z);
}

nb::dict box_of(const Snapshot& snapshot) {
    const Box& box = snapshot.box;
    const Mat3 edges = snapshot.tilted_box.value_or(
        Mat3{{box.size.x, 0, 0}, {0, box.size.y, 0}, {0, 0, box.size.z}});
    const int dimensions = snapshot.physics.dimensions;
    nb::dict parts;
    parts["size"] = tuple_of(box.size);
    parts["origin"] = tuple_of(box.origin);
    parts["edges"] = nb::make_tuple(tuple_of(edges[0]), tuple_of(edges[1]), tuple_of(edges[2]));
    parts["periodic"] =
        nb::make_tuple(box.periodic.x, box.periodic.y, box.periodic.z && dimensions == 3);
    parts["dimensions"] = dimensions;
    return parts;
}

void bind_error(nb::module_& module) {
    static PyObject* const type = PyErr_NewExceptionWithDoc(
        "carom.Error",
        "Bad input, or a run that cannot go on. The message gives the cause and the remedy.",
        nullptr, nullptr);
    module.attr("Error") = nb::handle(type);
    nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
        try {
            std::rethrow_exception(thrown);
        } catch (const Error& error) {
            PyErr_SetObject(type, text_of(error.what()).ptr());
        } catch (const std::filesystem::filesystem_error& error) {
            PyErr_SetObject(type, text_of(error.what()).ptr());
        }
    });
}

/// A scene never changes here, so threads may share it.
void bind_scene(nb::module_& module) {
    nb::class_<Scene>(module, "Scene")
        .def(nb::init<>())
        .def("changed",
             [](Scene scene, const Pairs& settings) {
                 for (const Setting& setting : settings_in(settings)) set_key(scene, setting);
                 return scene;
             })
        .def("value", [](const Scene& scene,
                         const std::string& key) { return text_of(key_value(scene, key)); })
        .def("keys", key_names)
        .def("save",
             [](const Scene& scene, const Path& file) {
                 return notes_from([&](Texts& notes) { save_scene(scene, file, &notes); });
             })
        .def("pack", packed<Scene>)
        .def_static("unpack", [](const nb::bytes& bytes) {
            return unpack_scene({bytes.c_str(), bytes.size()});
        });
    module.def("load", [](const Path& source, const Pairs& settings) {
        Texts notes;
        Scene scene = [&] {
            Unlocked unlocked;
            return load_scene(source, settings_in(settings), &notes, unlocked.signal_check());
        }();
        return nb::make_tuple(std::move(scene), texts_of(notes));
    });
    module.def("presets", presets);
}

void bind_snapshot(nb::module_& module) {
    nb::class_<Snapshot>(module, "Snapshot")
        .def_ro("time", &Snapshot::time)
        .def_ro("step", &Snapshot::step)
        .def("box", box_of)
        .def("arrays",
             [](nb::pointer_and_handle<Snapshot> self) { return sphere_arrays(*self.p, self.h); })
        .def("columns",
             [](const Snapshot& snapshot) {
                 return snapshot.columns ? column_arrays(*snapshot.columns) : nb::dict();
             })
        .def("material_names",
             [](const Snapshot& snapshot) {
                 Texts names;
                 for (const Material& material : snapshot.materials) names.push_back(material.name);
                 return texts_of(names);
             })
        .def("contacts", contact_arrays)
        .def("save",
             [](const Snapshot& snapshot, const Scene& recipe, const Path& file) {
                 return notes_from(
                     [&](Texts& notes) { save_state(snapshot, recipe, file, &notes); });
             })
        .def("pack", packed<Snapshot>)
        .def_static("unpack", [](const nb::bytes& bytes) {
            return unpack_snapshot({bytes.c_str(), bytes.size()});
        });
}

bool advance_for_a_while(Simulation& simulation, double time, CollisionList* list) {
    const auto end = std::chrono::steady_clock::now() + signal_interval;
    while (!simulation.advance_toward(time, list ? &list->events : nullptr)) {
        if (std::chrono::steady_clock::now() >= end) return false;
    }
    return true;
}

void bind_edits(nb::class_<Simulation>& type) {
    type.def("add",
             [](Simulation& simulation, std::size_t count, const nb::dict& arrays) {
                 const std::vector<Particle> spheres = spheres_from(count, arrays);
                 return array_of([&] {
                     const Unlocked unlocked;
                     return simulation.add(spheres);
                 }());
             })
        .def("update",
             [](Simulation& simulation, const Ids& ids, const nb::dict& arrays) {
                 const std::vector<SphereUpdate> updates = updates_from(ids, arrays);
                 const Unlocked unlocked;
                 simulation.update(updates);
             })
        .def("remove",
             [](Simulation& simulation, const Ids& ids) {
                 const std::vector<std::int64_t> copied(ids.data(), ids.data() + ids.size());
                 const Unlocked unlocked;
                 simulation.remove(copied);
             })
        .def(
            "set",
            [](Simulation& simulation, const Pairs& pairs) { simulation.set(settings_in(pairs)); },
            WithoutLock());
}

void bind_simulation(nb::module_& module) {
    nb::class_<CollisionList>(module, "CollisionList")
        .def(nb::init<>())
        .def("arrays", [](const CollisionList& list, const Simulation& simulation) {
            return collision_arrays(list.events, simulation.scene().obstacles);
        });
    nb::class_<Simulation> type(module, "Simulation");
    type.def("__init__",
             [](Simulation* self, const Scene& scene, int threads) {
                 Unlocked unlocked;
                 new (self) Simulation(scene, threads, unlocked.signal_check());
             })
        .def(
            "copy", [](const Simulation& simulation) { return simulation; }, WithoutLock())
        .def("continuation", &Simulation::continuation, WithoutLock())
        .def("time", &Simulation::time)
        .def("time_after", &Simulation::time_after)
        .def("advance_toward", advance_for_a_while, nb::arg(), nb::arg().none(), WithoutLock())
        .def("reset_measurements", &Simulation::reset_measurements, WithoutLock())
        .def(
            "summary",
            [](const Simulation& simulation, double seconds) {
                return summary_json(simulation.measure(), seconds);
            },
            WithoutLock())
        .def("snapshot", &Simulation::snapshot, WithoutLock())
        .def("scene", [](const Simulation& simulation) { return simulation.scene(); })
        .def("recipe", [](const Simulation& simulation) { return recipe_of(simulation.scene()); })
        .def("value",
             [](const Simulation& simulation, const std::string& key) {
                 return text_of(key_value(simulation.scene(), key));
             })
        .def("notes_after",
             [](const Simulation& simulation, std::size_t known) {
                 const std::span<const std::string> notes = simulation.notes();
                 return texts_of(notes.subspan(std::min(known, notes.size())));
             })
        .def("save", [](const Simulation& simulation, const Path& file) {
            return notes_from([&](Texts& notes) { simulation.save(file, &notes); });
        });
    bind_edits(type);
}

void bind_trajectories(nb::module_& module) {
    nb::class_<TrajectoryReader>(module, "TrajectoryReader")
        .def("__init__",
             [](TrajectoryReader* self, const Path& file, const Pairs& settings) {
                 const Unlocked unlocked;
                 new (self) TrajectoryReader(file, settings_in(settings));
             })
        .def("find_more", &TrajectoryReader::find_more, WithoutLock())
        .def("frames_found", &TrajectoryReader::frames_found)
        .def("frame", &TrajectoryReader::frame, WithoutLock())
        .def("recipe", [](const TrajectoryReader& reader) { return recipe_of(reader.recipe()); })
        .def("take_notes", [](TrajectoryReader& reader) { return texts_of(reader.take_notes()); });
    nb::class_<TrajectoryWriter>(module, "TrajectoryWriter")
        .def(nb::init<const Path&>())
        .def("write", &TrajectoryWriter::write, WithoutLock())
        .def("commit", &TrajectoryWriter::commit, WithoutLock())
        .def("keep", &TrajectoryWriter::keep, WithoutLock())
        .def("take_notes", [](TrajectoryWriter& writer) { return texts_of(writer.take_notes()); });
}

void bind_plots(nb::module_& module) {
    nb::class_<PlotRecorder>(module, "PlotRecorder")
        .def(nb::init<const Texts&, const Scene&, int>())
        .def("add_run", nb::overload_cast<Simulation&>(&PlotRecorder::add), WithoutLock())
        .def("add_frame", nb::overload_cast<const Snapshot&>(&PlotRecorder::add), WithoutLock())
        .def("data", [](const PlotRecorder& recorder, std::size_t plot) {
            const PlotData data = recorder.data(plot);
            nb::list findings;
            for (const PlotData::Finding& finding : data.findings)
                findings.append(
                    nb::make_tuple(text_of(finding.name), finding.value, finding.theory));
            return nb::make_tuple(column_arrays(data.columns), texts_of(data.row_names), findings,
                                  texts_of(data.remarks));
        });
}

}  // namespace
}  // namespace carom::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares it.
NB_MODULE(_core, module) {
    using namespace carom::python;
    // Daemon threads and notebooks rightly hold objects until the process ends.
    nb::set_leak_warnings(false);
    module.attr("version") = std::string(carom::version());
    bind_error(module);
    bind_scene(module);
    bind_snapshot(module);
    bind_simulation(module);
    bind_trajectories(module);
    bind_plots(module);
}
