#pragma once

#include <mote/mesh.h>

#include "job.h"

namespace mote::foreign {

/// Has the job write the mesh beside its output, as binary glTF, and returns that file's path.
std::string keepMesh(Job& job, const Mesh& mesh);

}  // namespace mote::foreign
