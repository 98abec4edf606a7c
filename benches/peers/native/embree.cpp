// Embree on one thread, behind a C interface. Each call takes a whole batch of queries.
#include <embree4/rtcore.h>
#include <pmmintrin.h>

#include <cmath>
#include <cstdint>
#include <cstring>

constexpr int FAN = 80, PACKET = 16;

static RTCDevice device() {
    static RTCDevice device = rtcNewDevice("threads=1");
    return device;
}

// Embree asks for denormals to be flushed. Viewcone, on the same thread, must not inherit that.
struct FlushDenormals {
    unsigned before = _mm_getcsr();
    FlushDenormals() { _mm_setcsr(before | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
    ~FlushDenormals() { _mm_setcsr(before); }
};

static void* buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t stride, size_t count) {
    return rtcSetNewGeometryBuffer(geometry, type, 0, format, stride, count);
}

static unsigned attach(RTCScene scene, RTCGeometry geometry, RTCBuildQuality quality) {
    rtcSetGeometryBuildQuality(geometry, quality);
    rtcCommitGeometry(geometry);
    unsigned id = rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    return id;
}

extern "C" RTCScene scene_new(bool moving) {
    RTCScene scene = rtcNewScene(device());
    rtcSetSceneBuildQuality(scene, moving ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_HIGH);
    if (moving) rtcSetSceneFlags(scene, RTC_SCENE_FLAG_DYNAMIC);
    return scene;
}

extern "C" void scene_commit(RTCScene scene) { rtcCommitScene(scene); }

// Each is two ends of x, y, z and radius.
extern "C" unsigned add_capsules(RTCScene scene, const float (*capsules)[8], size_t count, bool moving) {
    RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
    std::memcpy(buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, 16, count * 2), capsules, count * 32);
    auto* starts = static_cast<uint32_t*>(buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT, 4, count));
    for (size_t index = 0; index < count; index++) starts[index] = index * 2;
    return attach(scene, geometry, moving ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_HIGH);
}

extern "C" void move_capsules(RTCScene scene, unsigned id, const float (*capsules)[8], size_t count) {
    RTCGeometry geometry = rtcGetGeometry(scene, id);
    std::memcpy(rtcGetGeometryBufferData(geometry, RTC_BUFFER_TYPE_VERTEX, 0), capsules, count * 32);
    rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry);
    rtcCommitScene(scene);
}

extern "C" void add_spheres(RTCScene scene, const float (*spheres)[4], size_t count) {
    RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_SPHERE_POINT);
    std::memcpy(buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, 16, count), spheres, count * 16);
    attach(scene, geometry, RTC_BUILD_QUALITY_HIGH);
}

extern "C" void add_triangles(RTCScene scene, const float (*vertices)[3], size_t vertex_count, const uint32_t (*indices)[3], size_t count) {
    RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    std::memcpy(buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, 12, vertex_count), vertices, vertex_count * 12);
    std::memcpy(buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, 12, count), indices, count * 12);
    attach(scene, geometry, RTC_BUILD_QUALITY_HIGH);
}

// Each line is its two ends.
extern "C" void lines_are_clear(const RTCScene* scenes, size_t scene_count, const float (*lines)[6], size_t count, bool* clear) {
    FlushDenormals flush;
    for (size_t index = 0; index < count; index++) {
        const float* ends = lines[index];
        RTCRay ray{ends[0], ends[1], ends[2], 0, ends[3] - ends[0], ends[4] - ends[1], ends[5] - ends[2], 0, 1, ~0u, 0, 0};
        for (size_t scene = 0; scene < scene_count && ray.tfar >= 0; scene++) rtcOccluded1(scenes[scene], &ray);
        clear[index] = ray.tfar >= 0;
    }
}

// Each eye is x, y, z and yaw in radians. Gives each one's level fan of 90 degrees as an outline, and its area.
extern "C" void fans(const RTCScene* scenes, size_t scene_count, const float (*eyes)[4], size_t count, float range, float (*outlines)[FAN][3], float* areas) {
    FlushDenormals flush;
    const float step = M_PI / 2 / (FAN - 1), sin_step = std::sin(step);
    float sines[FAN], cosines[FAN];
    for (int ray = 0; ray < FAN; ray++) sincosf(ray * step - M_PI / 4, &sines[ray], &cosines[ray]);
    alignas(64) int valid[PACKET];
    for (int& lane : valid) lane = -1;
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;

    for (size_t index = 0; index < count; index++) {
        const float* eye = eyes[index];
        float sin_yaw, cos_yaw, reach[FAN];
        sincosf(eye[3], &sin_yaw, &cos_yaw);
        for (int first = 0; first < FAN; first += PACKET) {
            RTCRayHit16 packet;
            RTCRay16& rays = packet.ray;
            for (int lane = 0; lane < PACKET; lane++) {
                rays.org_x[lane] = eye[0], rays.org_y[lane] = eye[1], rays.org_z[lane] = eye[2];
                rays.dir_x[lane] = -(sin_yaw * cosines[first + lane] + cos_yaw * sines[first + lane]);
                rays.dir_z[lane] = -(cos_yaw * cosines[first + lane] - sin_yaw * sines[first + lane]);
                rays.dir_y[lane] = rays.tnear[lane] = rays.time[lane] = 0, rays.tfar[lane] = range;
                rays.mask[lane] = ~0u, rays.flags[lane] = 0, packet.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
            }
            for (size_t scene = 0; scene < scene_count; scene++) rtcIntersect16(valid, scenes[scene], &packet, &arguments);
            for (int lane = 0; lane < PACKET; lane++) {
                float* point = outlines[index][first + lane];
                const float distance = reach[first + lane] = rays.tfar[lane];
                point[0] = eye[0] + rays.dir_x[lane] * distance, point[1] = eye[1], point[2] = eye[2] + rays.dir_z[lane] * distance;
            }
        }
        float sum = 0;
        for (int ray = 1; ray < FAN; ray++) sum += reach[ray - 1] * reach[ray];
        areas[index] = sum * sin_step / 2;
    }
}
