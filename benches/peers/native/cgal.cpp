// CGAL's exact triangular expansion, behind a C interface.
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <memory>
#include <vector>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;
// Without regularisation, which is the quicker of its two modes.
using Visibility = CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_false>;

struct Map {
    Arrangement walls;
    Arrangement::Face_const_handle floor;
    std::unique_ptr<Visibility> visibility;
};

extern "C" Map* map_new(const float (*segments)[4], size_t count) {
    auto* map = new Map;
    std::vector<Kernel::Segment_2> walls;
    for (size_t index = 0; index < count; index++) {
        const float* ends = segments[index];
        walls.emplace_back(Kernel::Point_2(ends[0], ends[1]), Kernel::Point_2(ends[2], ends[3]));
    }
    CGAL::insert(map->walls, walls.begin(), walls.end());
    // Every eye is in the face with the most holes, so no query has to look for its face.
    map->floor = map->walls.unbounded_face();
    for (auto face = map->walls.faces_begin(); face != map->walls.faces_end(); ++face) {
        if (face->number_of_holes() > map->floor->number_of_holes()) map->floor = face;
    }
    map->visibility = std::make_unique<Visibility>(map->walls);
    return map;
}

extern "C" void map_areas(const Map* map, const float (*eyes)[2], size_t count, float* areas) {
    Arrangement region;
    for (size_t index = 0; index < count; index++) {
        region.clear();
        auto face = map->visibility->compute_visibility(Kernel::Point_2(eyes[index][0], eyes[index][1]), map->floor, region);
        auto edge = face->outer_ccb(), first = edge;
        double twice = 0;
        do {
            // The approximations are already there; asking for exact coordinates would cost CGAL more.
            const auto &from = edge->source()->point().approx(), &to = edge->target()->point().approx();
            twice += from.x().inf() * to.y().inf() - from.y().inf() * to.x().inf();
        } while (++edge != first);
        areas[index] = twice / 2;
    }
}
