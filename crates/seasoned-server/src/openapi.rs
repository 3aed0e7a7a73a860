//! The OpenAPI description, made from the table that makes the router.

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use crate::{
    api,
    problem::{self, Problem},
    route::Route,
};

const REFUSALS: &[(&str, &str)] = &[
    ("400", "The query, a name in it, or the body's JSON is malformed."),
    ("401", "The API key is missing, wrong or revoked."),
    ("403", "The key lacks the right, or is for another project or user."),
    ("404", "The lesson, run or fact is not the caller's, or facts are off."),
    ("409", "The lesson or run is not in a state that allows the change."),
    ("413", "The body is over the limit."),
    ("422", "The body breaks its schema, at `pointer`."),
    ("429", "The key is over its rate. `Retry-After` gives the seconds to wait."),
    ("default", "Any other error."),
];

/// `openapi.json`: every route of the server, in OpenAPI 3.1.
pub fn openapi() -> Value {
    let settings = seasoned_input::schema::settings()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut operation = Operation {
        json: Value::Null,
        requests: settings.clone().into_generator(),
        replies: settings.for_serialize().into_generator(),
    };
    let problem =
        json!({ problem::MEDIA_TYPE: { "schema": operation.replies.subschema_for::<Problem>() } });
    let mut paths = json!({});
    for route in api::routes() {
        paths[route.path][route.method.as_str().to_lowercase()] = operation.of(&route);
    }
    let refusals = REFUSALS.iter().map(|(status, description)| {
        (*status, json!({ "description": description, "content": problem }))
    });
    let mut schemas = operation.requests.take_definitions(true);
    for (name, schema) in operation.replies.take_definitions(true) {
        let namesake = schemas.insert(name.clone(), schema.clone());
        assert!(namesake.is_none_or(|it| it == schema), "two schemas are named {name}");
    }
    schemas.sort_keys();
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Seasoned",
            "version": "1",
            "description": "Memory for agents that keeps only what your own checks verified.",
            "license": { "name": "Apache 2.0", "identifier": "Apache-2.0" },
        },
        "security": [{ "key": [] }],
        "paths": paths,
        "components": {
            "securitySchemes": { "key": { "type": "http", "scheme": "bearer" } },
            "responses": Value::from_iter(refusals),
            "schemas": schemas,
        },
    })
}

/// The route that is being described, and the schemas of all so far.
pub struct Operation {
    json: Value,
    requests: SchemaGenerator,
    replies: SchemaGenerator,
}

impl Operation {
    fn of(&mut self, route: &Route) -> Value {
        self.json = json!({ "operationId": route.name, "summary": route.summary });
        (route.describe)(self);
        match route.right {
            Some(right) => self.json["description"] = format!("Needs the `{right}` right.").into(),
            None => self.json["security"] = json!([]),
        }
        let has_body = self.json.get("requestBody").is_some();
        let applies = |status: &str| match status {
            "default" => true,
            "413" | "422" => has_body,
            "409" => has_body || route.path.contains('{'),
            _ => route.right.is_some(),
        };
        for (status, _) in REFUSALS.iter().filter(|(status, _)| applies(status)) {
            let reference = format!("#/components/responses/{status}");
            self.json["responses"][status] = json!({ "$ref": reference });
        }
        self.json.take()
    }

    pub fn body<T: JsonSchema>(&mut self, required: bool) {
        let content =
            json!({ "application/json": { "schema": self.requests.subschema_for::<T>() } });
        self.json["requestBody"] = json!({ "required": required, "content": content });
    }

    pub fn reply<T: JsonSchema>(&mut self) {
        let content =
            json!({ "application/json": { "schema": self.replies.subschema_for::<T>() } });
        self.json["responses"]["200"] = json!({ "description": "Done.", "content": content });
    }

    /// A parameter for each field of `T`, all optional.
    pub fn query<T: JsonSchema>(&mut self) {
        let fields = T::json_schema(&mut self.requests).to_value();
        for (name, mut schema) in fields["properties"].as_object().cloned().unwrap_or_default() {
            let about = schema["description"].clone();
            schema
                .as_object_mut()
                .into_iter()
                .for_each(|it| it.retain(|key, _| key != "description"));
            // A query has no null: of an `Option`, the first choice is the value.
            if let Some(kind) = schema["type"].get(0) {
                schema["type"] = kind.clone();
            }
            let schema = schema["anyOf"].get(0).unwrap_or(&schema);
            self.parameter(
                json!({ "name": name, "in": "query", "description": about, "schema": schema }),
            );
        }
    }

    pub fn id(&mut self) {
        self.parameter(json!({
            "name": "id",
            "in": "path",
            "description": "The id, or its first four digits or more.",
            "required": true,
            "schema": { "type": "string", "pattern": "^[0-9a-f]{4,16}$" },
        }));
    }

    fn parameter(&mut self, parameter: Value) {
        match &mut self.json["parameters"] {
            Value::Array(parameters) => parameters.push(parameter),
            none => *none = json!([parameter]),
        }
    }
}
