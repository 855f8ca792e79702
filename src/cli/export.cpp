#include <fmt/core.h>

#include "cli/batch.hpp"
#include "io/formats/frame_writers.hpp"
#include "io/lammps_job.hpp"

namespace carom::cli {

int export_job(const ExportArguments& arguments) {
    const LoadedScene loaded = open_scene(arguments.scene);
    catch_interrupts();
    LammpsJob job;
    try {
        refuse_what_lammps_lacks(loaded.scene);
        job = lammps_job(start_engine(loaded, arguments.scene.threads).snapshot(), arguments.time);
    } catch (const KeyError& error) {
        throw loaded.located(error);
    }

    const std::filesystem::path folder = arguments.folder;
    std::error_code error;
    create_directories(folder, error);
    if (error) {
        throw Error(fmt::format("cannot make the folder {}: {}; choose another name",
                                folder.string(), lowercase(error.message())));
    }
    SafeFile script(folder / "in.lammps");
    SafeFile data(folder / "spheres.data");
    script.write(job.script);
    write_data(job.start, data, job.notes);
    script.sync();
    data.commit();
    script.commit();
    print_notes(job.notes);
    print_result(
        fmt::format("Wrote in.lammps and spheres.data. In {}, run\n"
                    "  mpirun -np 2 lmp -in in.lammps\n  carom trajectory.dump\n",
                    in_quotes(arguments.folder)));
    return interrupted() ? exit_interrupted : 0;
}

}  // namespace carom::cli
