# frozen_string_literal: true

module Railgauge
  module Datastores
    # A database server that stands in for the one that an experiment names, as a CI job's does for a developer's.
    class OtherServer
      VARIABLE = /(\A|_)DATABASE_URL\z/ #: Regexp
      SCHEME = /\A\w+/ #: Regexp
      # The options of a URL that say where its server is, how to log in there, or which database is meant.
      OF_THE_SERVER = /\A(host|port|sock|user|pass|service|ssl|tls|gss|database=|db)/ #: Regexp

      # @rbs @server: PostgresUrl | MysqlUrl
      # @rbs @at: Location

      #: (String, at: Location) -> void
      def initialize(url, at:)
        @at = at
        @server = parse(url) || refuse("this is no URL of PostgreSQL or MySQL")
      end

      # Each database keeps its name, its driver and its other options. One in a file stays where it is.
      #: (Experiment) -> Experiment
      def adopt(experiment)
        experiment.with(
          workloads: experiment.workloads.map { |workload| workload.with(env: moved(workload.env)) },
          variants: experiment.variants.map { |variant| variant.with(env: moved(variant.env)) }
        )
      end

      private

      #: (String) -> (PostgresUrl | MysqlUrl)?
      def parse(url)
        return PostgresUrl.new(url) if PostgresUrl.match?(url)

        MysqlUrl.new(url) if MysqlUrl.match?(url)
      end

      #: (Hash[String, String]) -> Hash[String, String]
      def moved(env) = env.to_h { |name, value| [name, name.match?(VARIABLE) ? url_for(name, value) : value] }

      #: (String, String) -> String
      def url_for(variable, url)
        own = parse(url)
        return url unless own

        refuse("the experiment's #{variable} is for another kind of server") unless own.instance_of?(@server.class)
        name = own.is_a?(PostgresUrl) ? PostgresUrl.escape(own.database) : own.database
        address, _, query = @server.url_of(name).sub(SCHEME, url[SCHEME].to_s).partition("?")
        options = url.partition("?").last.split("&").grep_v(OF_THE_SERVER) + query.split("&")
        "#{address}?#{options.join("&")}".chomp("?")
      end

      #: (String) -> bot
      def refuse(problem)
        raise InputError.new(problem, at: @at, hint: "give one such as postgresql://postgres@127.0.0.1:5432")
      end
    end
  end
end
