#include <glm/gtc/constants.hpp>

#include "mesh_writing.h"
#include "node.h"

// A procedural model is a profile that is swept about an axis: as a surface, or as ribbons that wind along one.
namespace mote::foreign::effekseer {
namespace {

constexpr int mostDivisions = 128;
constexpr float turn = glm::two_pi<float>();

/// The profile's radius and height, as a function from 0 at the bottom to 1 at the top.
std::function<glm::vec2(float)> profileOf(const Element& shape) {
    const float radius = shape["Radius"].number(1);
    const float depth = shape["Depth"].number(1);
    const int type = shape["PrimitiveType"].whole();
    if (type == 0) {
        const auto latitude = [radius](float height) {
            return radius > 0 ? std::asin(std::clamp(height / radius, -1.0F, 1.0F)) : 0;
        };
        return [radius, low = latitude(shape["DepthMin"].number(-1)),
                high = latitude(shape["DepthMax"].number(1))](float t) {
            return glm::vec2(std::cos(glm::mix(low, high, t)), std::sin(glm::mix(low, high, t))) * radius;
        };
    }
    if (type != 3) {
        const glm::vec2 radii = type == 1 ? glm::vec2(0, radius) : glm::vec2(radius, shape["Radius2"].number(1));
        return [=](float t) { return glm::vec2(glm::mix(radii.x, radii.y, t), depth * t); };
    }
    std::array<glm::vec2, 6> points{glm::vec2(0), shape["Point1"].vector({1, 0, 0}),
                                    shape["Point2"].vector({1, 0.5F, 0}), shape["Point3"].vector({1, 1, 0}),
                                    shape["Point4"].vector({1, 2, 0})};
    points[0] = 2.0F * points[1] - points[2];
    points[5] = 2.0F * points[4] - points[3];
    return [points](float t) {
        const auto lengthOf = [&points](std::size_t piece) {
            return std::max(glm::distance(points.at(piece + 1), points.at(piece + 2)), 1e-6F);
        };
        float way = t * (lengthOf(0) + lengthOf(1) + lengthOf(2));
        std::size_t piece = 0;
        while (piece < 2 && way > lengthOf(piece)) way -= lengthOf(piece++);
        const float u = way / lengthOf(piece);
        const glm::vec2 chord = points.at(piece + 2) - points.at(piece + 1);
        // A Catmull-Rom spline, by how far its tangents differ from the chord.
        const glm::vec2 start = (points.at(piece + 2) - points.at(piece)) / 2.0F - chord;
        const glm::vec2 end = (points.at(piece + 3) - points.at(piece + 1)) / 2.0F - chord;
        return points.at(piece + 1) + u * (chord + (1 - u) * ((1 - u) * start - u * end));
    };
}

/// Adds a sheet of vertices, each at `pointAt(u, v)`. The texture's top lies at v = 1.
void addSheet(Mesh& mesh, glm::ivec2 vertices, const std::function<glm::vec3(float, float)>& pointAt) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const auto row = static_cast<std::uint32_t>(vertices.x);
    for (int i = 0; i < vertices.x * vertices.y; i++) {
        const glm::ivec2 place(i % vertices.x, i / vertices.x);
        const glm::vec2 uv = glm::vec2(place) / glm::vec2(vertices - 1);
        mesh.positions.push_back(pointAt(uv.x, uv.y));
        mesh.uvs.emplace_back(uv.x, 1 - uv.y);
        if (place.x == 0 || place.y == 0) continue;
        const std::uint32_t corner = first + static_cast<std::uint32_t>(i);
        mesh.indices.insert(mesh.indices.end(),
                            {corner - row - 1, corner - row, corner, corner - row - 1, corner, corner - 1});
    }
}

using Sweep = std::function<glm::vec3(float angle, float height)>;

void addRibbons(Mesh& mesh, const Element& values, const Sweep& sweep) {
    const int count = std::clamp(values["Count"].whole(2), 1, mostDivisions);
    const glm::vec2 scales = values["RibbonScales"].vector(glm::vec3(0.2F));
    const glm::vec2 angles = glm::radians(values["RibbonAngles"].vector());
    const glm::vec2 noises = glm::clamp(values["RibbonNoises"].vector(), 0.0F, 1.0F);
    const float winding = values["Rotate"].number(1) * turn;
    const int vertices = std::clamp(values["Vertices"].whole(10), 2, mostDivisions);
    const int planes = values["CrossSection"].whole() == 1 ? 2 : 1;
    const auto unit = [](glm::vec3 vector) { return vector / std::max(glm::length(vector), 1e-12F); };
    for (int i = 0; i < count * planes; i++) {
        const int ribbon = i / planes;
        const glm::vec3 draw = evenDraw(ribbon);
        const glm::vec2 ends(noises.y * draw.x / 2, 1 - noises.y * draw.y / 2);
        const float start =
            (static_cast<float>(ribbon) / static_cast<float>(count) + noises.x * (draw.z - 0.5F)) * turn;
        addSheet(mesh, {3, vertices}, [&](float u, float v) {
            const float height = glm::mix(ends.x, ends.y, v * (1 - 1 / static_cast<float>(vertices)));
            const float angle = start + winding * (height - ends.x);
            constexpr float step = 1e-3F;
            const glm::vec3 middle = sweep(angle, height);
            const glm::vec3 normal =
                unit(glm::cross(sweep(angle + step, height) - middle, sweep(angle, height + step) - middle));
            const glm::vec3 side = unit(glm::cross(normal, sweep(angle + winding * step, height + step) - middle));
            const float twist = glm::mix(angles.x, angles.y, v) + static_cast<float>(i % planes) * turn / 4;
            return middle +
                   (side * std::cos(twist) + normal * std::sin(twist)) * ((0.5F - u) * glm::mix(scales.x, scales.y, v));
        });
    }
}

void addWaves(Mesh& mesh, const Element& noise) {
    const auto waveOf = [&noise](const std::string& kind) {
        return [frequency = noise[kind + "NoiseFrequency"].vector(glm::vec3(1)),
                offset = noise[kind + "NoiseOffset"].vector(), power = noise[kind + "NoisePower"].vector()](
                   float height) { return glm::sin(height * frequency + offset) * power; };
    };
    const auto tiltAt = waveOf("Tilt");
    const auto shiftAt = waveOf("Wave");
    for (glm::vec3& place : mesh.positions) {
        const glm::vec3 tilt = tiltAt(place.y);
        place = glm::vec3(0, place.y, 0) + glm::vec3(std::cos(tilt.x), std::sin(tilt.x), 0) * place.x +
                glm::vec3(0, std::sin(tilt.y), std::cos(tilt.y)) * place.z;
        place += shiftAt(place.y);
    }
    if (noise["CurlNoisePower"].vector() != glm::vec3(0)) noise.warn("a procedural model's curl noise is left out");
}

/// Sets the vertex colours from a grid of three by three colours.
void paint(Mesh& mesh, const Element& values) {
    std::vector<glm::vec4> grid;
    for (const std::string row : {"Upper", "Middle", "Lower"}) {
        for (const char* column : {"Left", "Center", "Right"}) grid.push_back(values["Color" + row + column].color());
    }
    const glm::vec2 center = values["ColorCenterPosition"].vector(glm::vec3(0.5F));
    const glm::vec2 area = values["ColorCenterArea"].vector() / 2.0F;
    for (const glm::vec2 uv : mesh.uvs) {
        const glm::bvec2 isBefore = glm::lessThan(uv, center);
        const glm::vec2 rim = glm::max(glm::mix(1.0F - center, center, isBefore) - area, 1e-6F);
        const glm::vec2 out = glm::clamp((glm::abs(uv - center) - area) / rim, 0.0F, 1.0F);
        const auto inRow = [&](std::size_t first) {
            return glm::mix(grid[first + 1], grid[first + (isBefore.x ? 0 : 2)], out.x);
        };
        mesh.colors.push_back(glm::mix(inRow(3), inRow(isBefore.y ? 0 : 6), out.y));
    }
}

void addSmoothNormals(Mesh& mesh) {
    mesh.normals.assign(mesh.positions.size(), glm::vec3(0));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
        for (std::size_t k = 0; k < 3; k++)
            mesh.normals[mesh.indices[i + k]] += glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    }
}

}  // namespace

std::string convertProceduralModel(const Element& reference) {
    Project& project = reference.project();
    const auto [known, isNew] = project.meshes.try_emplace("procedural:" + reference.text());
    if (!isNew) return known->second;
    const std::vector<Element> models =
        Element(project, project.document.document_element())["ProceduralModel/ProceduralModels"].children();
    const int index = reference.whole(-1);
    if (index < 0 || index >= std::ssize(models)) {
        reference.warn("its procedural model is missing");
        return {};
    }
    const Element& model = models[static_cast<std::size_t>(index)];
    const Sweep sweep = [profile = profileOf(model["Shape"])](float angle, float height) {
        const glm::vec2 point = profile(height);
        return glm::vec3(point.x * std::sin(angle), point.y, point.x * std::cos(angle));
    };
    Mesh mesh;
    if (model["Type"].whole() == 1) {
        addRibbons(mesh, model["Ribbon"], sweep);
    } else {
        const glm::vec2 angles = glm::radians(model["Mesh/AngleBeginEnd"].vector({0, 360, 0}));
        const float winding = model["Mesh/Rotate"].number() * turn;
        addSheet(mesh, glm::clamp(glm::ivec2(model["Mesh/Divisions"].vector(glm::vec3(10))), 2, mostDivisions),
                 [&](float u, float v) { return sweep(glm::mix(angles.x, angles.y, u) + winding * v, v); });
    }
    addWaves(mesh, model["ShapeNoise"]);
    paint(mesh, model["VertexColor"]);
    const glm::vec2 uvSize = model["UV/UVSize"].vector(glm::vec3(1));
    const glm::vec2 uvStart = model["UV/UVPosition"].vector();
    for (glm::vec2& uv : mesh.uvs) uv = uv * uvSize + uvStart;
    if (const int axis = model["Shape/AxisType"].whole(1); axis == 0 || axis == 2) {
        for (glm::vec3& place : mesh.positions) std::swap(place.y, place[axis]);
        std::ranges::reverse(mesh.indices);
    }
    addSmoothNormals(mesh);
    return known->second = keepMesh(project.job, mesh);
}

}  // namespace mote::foreign::effekseer
