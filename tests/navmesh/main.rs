//! Navmeshes, checked against public data and brute force.

mod builders;
mod costs;
mod covering;
mod detail;
mod example;
mod fields;
mod forests;
mod import;
mod islands;
mod link_paths;
mod links;
mod obstacles;
mod paths;
mod queries;
mod saving;
mod scene;
mod shortest;
mod wide_links;
