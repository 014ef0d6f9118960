// Recast and Detour as a peer. It reads a level and then commands, a line each, and answers with its own timings.
// It takes the steps and the values of Recast's own tiled sample, but for the settings that it is given.
#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>

using std::cin;
using std::cout;
using std::vector;
using Clock = std::chrono::steady_clock;

static vector<float> vertices;
static vector<int> triangles;
static float cell, radius, height, step, slopeDegrees, low[3], high[3];
static dtNavMesh* mesh;
static dtNavMeshQuery query;

static double nanosecondsSince(Clock::time_point start) {
    return std::chrono::duration<double, std::nano>(Clock::now() - start).count();
}

static void addTile(rcConfig c, int x, int z, const vector<int>& own) {
    rcContext context(false);
    c.bmin[0] = low[0] + (x * c.tileSize - c.borderSize) * cell;
    c.bmin[1] = low[1];
    c.bmin[2] = low[2] + (z * c.tileSize - c.borderSize) * cell;
    c.bmax[0] = c.bmin[0] + c.width * cell;
    c.bmax[1] = high[1];
    c.bmax[2] = c.bmin[2] + c.height * cell;

    rcHeightfield* field = rcAllocHeightfield();
    rcCreateHeightfield(&context, *field, c.width, c.height, c.bmin, c.bmax, c.cs, c.ch);
    int count = own.size() / 3;
    vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(&context, c.walkableSlopeAngle, vertices.data(), vertices.size() / 3, own.data(), count, areas.data());
    rcRasterizeTriangles(&context, vertices.data(), vertices.size() / 3, own.data(), areas.data(), count, *field, c.walkableClimb);
    rcFilterLowHangingWalkableObstacles(&context, c.walkableClimb, *field);
    rcFilterLedgeSpans(&context, c.walkableHeight, c.walkableClimb, *field);
    rcFilterWalkableLowHeightSpans(&context, c.walkableHeight, *field);

    rcCompactHeightfield* compact = rcAllocCompactHeightfield();
    rcBuildCompactHeightfield(&context, c.walkableHeight, c.walkableClimb, *field, *compact);
    rcErodeWalkableArea(&context, c.walkableRadius, *compact);
    rcBuildDistanceField(&context, *compact);
    rcBuildRegions(&context, *compact, c.borderSize, c.minRegionArea, c.mergeRegionArea);
    rcContourSet* contours = rcAllocContourSet();
    rcBuildContours(&context, *compact, c.maxSimplificationError, c.maxEdgeLen, *contours);
    rcPolyMesh* polygons = rcAllocPolyMesh();
    rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
    if (contours->nconts > 0) {
        rcBuildPolyMesh(&context, *contours, c.maxVertsPerPoly, *polygons);
        rcBuildPolyMeshDetail(&context, *polygons, *compact, c.detailSampleDist, c.detailSampleMaxError, *detail);
        for (int i = 0; i < polygons->npolys; i++) polygons->flags[i] = 1;

        dtNavMeshCreateParams p = {};
        p.verts = polygons->verts;
        p.vertCount = polygons->nverts;
        p.polys = polygons->polys;
        p.polyAreas = polygons->areas;
        p.polyFlags = polygons->flags;
        p.polyCount = polygons->npolys;
        p.nvp = polygons->nvp;
        p.detailMeshes = detail->meshes;
        p.detailVerts = detail->verts;
        p.detailVertsCount = detail->nverts;
        p.detailTris = detail->tris;
        p.detailTriCount = detail->ntris;
        p.walkableHeight = height;
        p.walkableRadius = radius;
        p.walkableClimb = step;
        p.tileX = x;
        p.tileY = z;
        dtVcopy(p.bmin, polygons->bmin);
        dtVcopy(p.bmax, polygons->bmax);
        p.cs = c.cs;
        p.ch = c.ch;
        p.buildBvTree = true;
        unsigned char* data;
        int size;
        if (dtCreateNavMeshData(&p, &data, &size)) mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr);
    }
    rcFreeHeightField(field);
    rcFreeCompactHeightfield(compact);
    rcFreeContourSet(contours);
    rcFreePolyMesh(polygons);
    rcFreePolyMeshDetail(detail);
}

// A tile size of 0 asks for the whole level in one tile.
static void bake(int tileSize) {
    int columns, rows;
    rcCalcGridSize(low, high, cell, &columns, &rows);
    rcConfig c = {};
    c.cs = cell;
    c.ch = cell / 2;
    c.walkableSlopeAngle = slopeDegrees;
    c.walkableHeight = std::lround(height / c.ch);
    c.walkableClimb = std::lround(step / c.ch);
    c.walkableRadius = std::lround(radius / cell);
    c.maxEdgeLen = 12 / cell;
    c.maxSimplificationError = 1.3f;
    c.minRegionArea = 8 * 8;
    c.mergeRegionArea = 20 * 20;
    c.maxVertsPerPoly = 6;
    c.detailSampleDist = 6 * cell;
    c.detailSampleMaxError = c.ch;
    c.tileSize = tileSize ? tileSize : rcMax(columns, rows);
    c.borderSize = tileSize ? c.walkableRadius + 3 : 0;
    c.width = tileSize ? tileSize + 2 * c.borderSize : columns;
    c.height = tileSize ? c.width : rows;
    int across = (columns + c.tileSize - 1) / c.tileSize;
    int down = (rows + c.tileSize - 1) / c.tileSize;

    // Each tile gets only its own triangles. That is not timed, as Facet's collider has its tree before the bake too.
    vector<vector<int>> bins(across * down);
    for (size_t t = 0; t < triangles.size(); t += 3) {
        float a[3], b[3];
        dtVcopy(a, &vertices[3 * triangles[t]]);
        dtVcopy(b, a);
        for (int k = 1; k < 3; k++) {
            dtVmin(a, &vertices[3 * triangles[t + k]]);
            dtVmax(b, &vertices[3 * triangles[t + k]]);
        }
        auto tileAt = [&](float at, int axis, int border, int count) {
            return rcClamp(int((at - low[axis]) / cell + border) / c.tileSize, 0, count - 1);
        };
        for (int z = tileAt(a[2], 2, -c.borderSize, down); z <= tileAt(b[2], 2, c.borderSize, down); z++)
            for (int x = tileAt(a[0], 0, -c.borderSize, across); x <= tileAt(b[0], 0, c.borderSize, across); x++)
                bins[z * across + x].insert(bins[z * across + x].end(), &triangles[t], &triangles[t] + 3);
    }

    dtFreeNavMesh(mesh);
    auto start = Clock::now();
    dtNavMeshParams p = {};
    dtVcopy(p.orig, low);
    p.tileWidth = p.tileHeight = c.tileSize * cell;
    p.maxTiles = dtNextPow2(across * down);
    p.maxPolys = 1 << (22 - dtIlog2(p.maxTiles));
    mesh = dtAllocNavMesh();
    mesh->init(&p);
    for (int i = 0; i < across * down; i++)
        if (!bins[i].empty()) addTile(c, i % across, i / across, bins[i]);
    cout << nanosecondsSince(start) << std::endl;
    query.init(mesh, 8192);
}

// It answers with the time for all paths, and then with each one's level length, or -1 if it does not arrive.
static void findPaths(int count) {
    vector<float> ends(6 * count);
    for (float& number : ends) cin >> number;
    vector<float> lengths(count);
    const float reach[3] = {radius, height / 2, radius};
    const int most = 1024;
    dtQueryFilter filter;
    auto start = Clock::now();
    for (int i = 0; i < count; i++) {
        dtPolyRef first = 0, last = 0, corridor[most];
        float from[3], to[3], corners[3 * most];
        int polygonCount = 0, cornerCount = 0;
        query.findNearestPoly(&ends[6 * i], reach, &filter, &first, from);
        query.findNearestPoly(&ends[6 * i + 3], reach, &filter, &last, to);
        query.findPath(first, last, from, to, &filter, corridor, &polygonCount, most);
        if (polygonCount == 0 || corridor[polygonCount - 1] != last) {
            lengths[i] = -1;
            continue;
        }
        query.findStraightPath(from, to, corridor, polygonCount, corners, nullptr, nullptr, &cornerCount, most);
        for (int k = 1; k < cornerCount; k++) lengths[i] += dtVdist2D(&corners[3 * k - 3], &corners[3 * k]);
        // The way to and from the mesh counts too, so that both sides go between the same points.
        lengths[i] += dtVdist2D(from, &ends[6 * i]) + dtVdist2D(to, &ends[6 * i + 3]);
    }
    cout << nanosecondsSince(start);
    for (float length : lengths) cout << ' ' << length;
    cout << std::endl;
}

int main() {
    int vertexCount, indexCount, argument;
    cin >> cell >> radius >> height >> step >> slopeDegrees >> vertexCount >> indexCount;
    vertices.resize(3 * vertexCount);
    triangles.resize(indexCount);
    for (float& number : vertices) cin >> number;
    for (int& index : triangles) cin >> index;
    rcCalcBounds(vertices.data(), vertexCount, low, high);
    for (std::string command; cin >> command >> argument;) {
        if (command == "bake") bake(argument);
        else findPaths(argument);
    }
}
