const tileImages = document.getElementById("tiles")?.children;

async function unpackCells(base64) {
  const bytes = Uint8Array.from(atob(base64), letter => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint32Array(await new Response(stream).arrayBuffer());
}

// The columns or rows to draw, in order. Those of a layer that wraps run on to the map's edges.
function lines(count, size, offset, wraps, end, backward) {
  const first = wraps ? Math.floor(-offset / size) - 1 : 0;
  const length = wraps ? Math.ceil(end / size) + 3 : count;
  const line = n => ({ index: ((n % count) + count) % count, at: offset + n * size });
  const all = Array.from({ length }, (_, n) => line(first + n));
  return backward ? all.reverse() : all;
}

function drawLayer(context, map, { cell, columns, offset, wraps, pictures }, cells) {
  const across = lines(columns, cell[0], offset[0], wraps[0], map.width, map.leftward);
  for (const row of lines(cells.length / columns, cell[1], offset[1], wraps[1], map.height, map.upward)) {
    for (const column of across) {
      const picture = pictures[cells[row.index * columns + column.index]];
      if (picture) context.drawImage(tileImages[picture[0]], column.at + picture[1], row.at + picture[2]);
    }
  }
}

async function drawMap(canvas) {
  const map = JSON.parse(canvas.dataset.map);
  const cells = await Promise.all(map.layers.map(layer => unpackCells(layer.cells)));
  [canvas.width, canvas.height] = [map.width, map.height];
  map.layers.forEach((layer, n) => drawLayer(canvas.getContext("2d"), map, layer, cells[n]));
}

// A map has pixels only while it is near the view, since those of a whole world can take gigabytes.
let lastChange = Promise.resolve();
const mapWatcher = new IntersectionObserver(changes => {
  for (const { target, isIntersecting } of changes) {
    const change = () => (isIntersecting ? drawMap(target) : (target.width = target.height = 0));
    lastChange = lastChange.then(change).catch(console.error);
  }
}, { rootMargin: "100%" });
addEventListener("load", () => document.querySelectorAll("[data-map]").forEach(canvas => mapWatcher.observe(canvas)));
