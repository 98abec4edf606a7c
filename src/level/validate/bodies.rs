use glam::Vec2;

use super::Invalid;
use super::rules::{Checked, Numbers, Rule, Within, each, each_entry, fields, require};
use crate::level::{Entity, Heights, Kind, Pose, Property, Shape, Species, Triangles, limits};

impl Pose {
    /// Checks that the position is within the limits and the angles are finite.
    pub fn validate(&self) -> Result<(), Invalid> {
        fields!(self => at: COORDINATE, yaw: FINITE, pitch: FINITE, roll: FINITE)
    }
}

impl Entity {
    /// Checks every value's range.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.validate_fields().map_err(|mut invalid| {
            invalid.0.entity = Some(self.name.clone());
            invalid
        })
    }

    fn validate_fields(&self) -> Checked {
        require(!self.name.is_empty(), "empty", "a name").field("name")?;
        self.pose().validate()?;
        fields!(self => scale: SCALE)?;
        if let Some(sweep) = self.sweep {
            fields!(sweep => arc: FULL_TURN, speed: POSITIVE, pause: SECONDS).field("sweep")?;
        }
        if let Some(patrol) = &self.patrol {
            fields!(patrol => points: COORDINATE, speed: POSITIVE, waits: SECONDS, turn_speed: POSITIVE).field("patrol")?;
        }
        each_entry(&self.properties, |property| match property {
            Property::Number(number) => require(number.is_finite(), number, "a finite number"),
            _ => Ok(()),
        })
        .field("properties")?;
        self.validate_kind().field("kind")
    }

    fn validate_kind(&self) -> Checked {
        match &self.kind {
            Kind::Marker | Kind::Camera(_) | Kind::Tree(_) => Ok(()),
            Kind::Player(figure) | Kind::Guard(figure) => {
                fields!(figure => radius: SIZE, height: SIZE, crouch: SOME_SHARE)
            }
            Kind::Turret(turret) => fields!(turret =>
                radius: SIZE, height: SIZE, turn_rate: NOT_NEGATIVE, traverse: FULL_TURN,
                elevation: QUARTER_TURN, fire_rate: NOT_NEGATIVE,
            ),
            Kind::Prop(shape) => shape.validate(),
            Kind::Wall(wall) => {
                self.validate_outline(&wall.points, 2).field("points")?;
                fields!(wall => height: SIZE, thickness: LENGTH)?;
                each(
                    &wall.openings,
                    |hole| fields!(hole => along: FINITE, width: SIZE, sill: LENGTH, height: SIZE),
                )
                .field("openings")
            }
            Kind::Door(door) => fields!(door => width: SIZE, height: SIZE, thickness: LENGTH),
            Kind::Floor(floor) => {
                self.validate_outline(&floor.points, 3).field("points")?;
                each(&floor.holes, |hole| self.validate_outline(hole, 3)).field("holes")?;
                fields!(floor => thickness: LENGTH)
            }
            Kind::Ramp(ramp) => fields!(ramp => size: SIZE),
            Kind::Terrain(terrain) => fields!(terrain => size: SIZE),
        }
    }

    fn validate_outline(&self, points: &[Vec2], fewest: usize) -> Checked {
        if points.len() < fewest {
            return Err(Invalid::new(
                format_args!("a list of {}", points.len()),
                format!("at least {fewest} points"),
            ));
        }
        let rotation = self.pose().rotation();
        each(points, |point| {
            point.follow(Rule::FINITE)?;
            let offset =
                glam::DVec3::new(point.x.into(), 0.0, point.y.into()) * f64::from(self.scale);
            let placed = (self.at.as_dvec3() + rotation * offset).as_vec3();
            let within = placed.abs().max_element() <= limits::COORDINATE;
            require(
                within,
                format_args!("{point}, which lies at {placed}"),
                "a place within the limit of ±100 km",
            )
        })
    }
}

impl Shape {
    fn validate(&self) -> Checked {
        match self {
            Self::Box { size } => fields!(size: SIZE),
            Self::Cylinder { radius, height } | Self::Cone { radius, height } => {
                fields!(radius: SIZE, height: SIZE)
            }
            Self::Sphere { radius } => fields!(radius: SIZE),
            Self::Mesh(mesh) => fields!(mesh => stretch: FACTOR, shear: FACTOR),
        }
    }
}

impl Species {
    /// Checks every value's range.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.trunk.iter().try_for_each(Shape::validate).field("trunk")?;
        self.crown.iter().try_for_each(Shape::validate).field("crown")?;
        fields!(self => crown_base: COORDINATE)
    }
}

impl Triangles {
    /// Checks that the vertices are within the limits and that every index names one.
    pub fn validate(&self) -> Result<(), Invalid> {
        fields!(self => vertices: COORDINATE)?;
        let count = self.vertices.len();
        let expected = format!("indices below {count}, the number of vertices");
        each(&self.indices, |corners| {
            require(
                corners.iter().all(|&corner| (corner as usize) < count),
                format_args!("{corners:?}"),
                &expected,
            )
        })
        .field("indices")
    }
}

impl Heights {
    /// Checks that there is a sample for every column of every row.
    pub fn validate(&self) -> Result<(), Invalid> {
        require(self.columns >= 2, self.columns, "at least 2").field("columns")?;
        require(self.rows >= 2, self.rows, "at least 2").field("rows")?;
        let (count, wanted) =
            (self.samples.len() as u64, u64::from(self.columns) * u64::from(self.rows));
        require(
            count == wanted,
            format_args!("a list of {count}"),
            &format!("{wanted}, columns times rows"),
        )
        .field("samples")
    }
}
