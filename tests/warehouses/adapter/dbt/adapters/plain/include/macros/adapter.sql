{% macro plain__list_schemas(database) %}
  {{ return(run_query("select schema_name from information_schema.schemata")) }}
{% endmacro %}

{% macro plain__list_relations_without_caching(schema_relation) %}
  {{ return(run_query("select table_catalog, table_name, table_schema, 'table'
    from information_schema.tables where table_schema = '" ~ schema_relation.schema ~ "'")) }}
{% endmacro %}

{% macro plain__rename_relation(from_relation, to_relation) %}
  {% call statement("rename_relation") %}
    alter table {{ from_relation }} rename to {{ adapter.quote(to_relation.identifier) }}
  {% endcall %}
{% endmacro %}

{% macro plain__get_binding_char() %}{{ return("?") }}{% endmacro %}
