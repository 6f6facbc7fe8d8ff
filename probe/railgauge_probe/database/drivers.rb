# frozen_string_literal: true

module RailgaugeProbe
  module Database
    # The methods by which the drivers of database servers make their round trips, in all their versions.
    module Drivers
      RoundTrips.watch(
        "PG::Connection",
        "query" => /\A(a?sync_)?(exec|query|exec_params|exec_prepared)\z/,
        "command" => Regexp.union(
          /\A(a?sync_)?(prepare|(describe|close)_(prepared|portal)|set_client_encoding)\z/,
          /\Aclient_encoding=\z/,
          /\Alo_?(creat|create|open|read|write|l?seek|tell|truncate|close|unlink|import|export)\z/
        ),
        "connect" => /\A(initialize|async_connect_or_reset|(sync_)?reset)\z/,
        "post(self, 1)" => /\Asend_query(_params|_prepared)?\z/,
        "post(self, 0)" => /\Asend_(prepare|describe_\w+)\z|\A(a?sync_)?put_copy_end\z/,
        "collect(self)" => /\A(a?sync_)?get_(last_)?result\z|\A(block|discard_results)\z/
      )

      RoundTrips.watch(
        "Mysql2::Client",
        "command" => /\A(prepare|ping|select_db|set_server_option)\z/,
        "connect" => /\Aconnect\z/,
        "collect(self)" => /\Aasync_result\z/
      )

      Guards.on_load("Mysql2::Client") do |client|
        Patch.apply(client, :_query, "sql, options") do |original|
          call = "{ #{original}(sql, options) }"
          "options[:async] ? #{RoundTrips}.post(self, 1) #{call} : #{RoundTrips}.query #{call}"
        end
      end

      RoundTrips.watch("Mysql2::Statement", "query" => /\A_execute\z/)

      RoundTrips.watch(
        "Trilogy",
        "query" => /\Aquery\z/,
        "command" => /\A(ping|change_db|select_db|set_server_option)\z/,
        "connect" => /\A_(connect|initialize)\z/
      )
    end
  end
end
