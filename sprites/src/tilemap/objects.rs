//! Finding a map's objects.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::OnceCell;

use bblit_pack::map::{List, ListPlace, Object};

use super::TileMap;
use crate::buckets::sort_into_buckets;

/// The name or the class of an object.
type Field = for<'a> fn(&Object<'a>) -> &'a str;

/// A hash table of the objects by one [`Field`]. It is made when it is first asked for.
#[derive(Clone)]
pub struct ObjectIndex {
    /// Where each object is stored, bucket after bucket, and in the map's order within each.
    places: Vec<ListPlace>,
    /// The first place of each bucket, and then the end of the last.
    starts: Vec<u32>,
}

impl ObjectIndex {
    fn new(map: &TileMap, field: Field) -> Self {
        let mut objects = Vec::new();
        for layer in &map.layers {
            let mut unread = List::<Object>::at_place(&map.bytes, layer.objects).iter();
            while let (place, Some(object)) = (unread.rest().place_in(&map.bytes), unread.next()) {
                objects.push((place, hash(field(&object))));
            }
        }
        let buckets = objects.len().next_power_of_two();
        let (mut starts, mut order) = (vec![0; buckets + 1], vec![0; objects.len()]);
        let bucket_of = |n: u32| Some(objects[n as usize].1 & (buckets - 1));
        sort_into_buckets(0..objects.len() as u32, bucket_of, &mut starts, &mut order);
        Self { places: order.iter().map(|&n| objects[n as usize].0).collect(), starts }
    }

    /// The places of the objects whose field could be `text`.
    fn candidates(&self, text: &str) -> &[ListPlace] {
        let bucket = hash(text) & (self.starts.len() - 2);
        &self.places[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }
}

/// FNV-1a, with its better high half folded onto its low.
fn hash(text: &str) -> usize {
    let add = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = text.bytes().fold(0x811c_9dc5, add);
    (hash ^ hash >> 16) as usize
}

impl TileMap {
    /// The objects of every layer, from back to front. The map does not draw them.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.layers.iter().flat_map(|layer| List::at_place(&self.bytes, layer.objects))
    }

    /// The objects of one class, from back to front. The first call makes an index of the classes.
    pub fn objects_of<'a>(&'a self, class: &'a str) -> impl Iterator<Item = Object<'a>> {
        let candidates = self.candidates(&self.objects_by_class, |object| object.class, class);
        candidates.filter(move |object| object.class == class)
    }

    /// The first object with this name. The first call makes an index of the names.
    pub fn object(&self, name: &str) -> Option<Object<'_>> {
        let mut candidates = self.candidates(&self.objects_by_name, |object| object.name, name);
        candidates.find(|object| object.name == name)
    }

    fn candidates<'a>(
        &'a self,
        index: &'a OnceCell<ObjectIndex>,
        field: Field,
        text: &str,
    ) -> impl Iterator<Item = Object<'a>> + use<'a> {
        let places = index.get_or_init(|| ObjectIndex::new(self, field)).candidates(text);
        places.iter().filter_map(|&place| List::at_place(&self.bytes, place).iter().next())
    }
}
