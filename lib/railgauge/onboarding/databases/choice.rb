# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Databases
      # Chooses the data that a Rails app's trials start from. A checkout seldom has production's databases, and if its
      # settings name real ones, those are no place for a benchmark. So development's stand in for them.
      class Choice
        VARIABLE = "DATABASE_URL" #: String
        PRIMARY = "primary" #: String
        MARK = Staging::DevelopmentPasswords::MARK #: String
        # About a round trip within one data centre.
        LATENCY_SECONDS = 0.001 #: Float

        # @rbs @root: String
        # @rbs @jdbc: bool
        # @rbs @production: Hash[String, ProbeClient::DatabaseSettings]
        # @rbs @development: Hash[String, ProbeClient::DatabaseSettings]

        #: (String, ProbeClient::DatabaseReport) -> void
        def initialize(root, report)
          @root = root
          @jdbc = report.jdbc
          writers = without_replicas(report.production)
          @production = writers.empty? ? {PRIMARY => ProbeClient::DatabaseSettings.new} : writers
          @development = without_replicas(report.development)
        end

        # Whether Railgauge can give each trial a copy of it.
        #: () -> bool
        def copied? = adapter_of(main) ? true : false

        # Variables for the workload.
        #: () -> Hash[String, String]
        def env
          variables = {} #: Hash[String, String]
          return variables unless copied?

          @production.each_key do |name|
            url = url_of(owner_of(name))
            variables[variable_of(name)] = url if url && !exported(name)
          end
          variables
        end

        # Those that the URLs name.
        #: () -> Array[Datastores::Server]
        def servers = on_servers.filter_map { |name| url_of(name)&.then { |url| server_of(name, url) } }.uniq

        # Those that trials would use because development has no database to stand in.
        #: () -> Array[Datastores::Server]
        def production_servers = on_servers.reject { |name| url_of(name) }.map { |name| server_of(name, nil) }.uniq

        #: () -> Float
        def latency_seconds = (copied? && on_servers.any?) ? LATENCY_SECONDS : 0.0

        # Lines for the experiment file.
        #: () -> Array[String]
        def notes
          return advice_for_other_adapter unless copied?

          urls = env.values.uniq
          these = urls.one? ? "a copy of this database, which is" : "copies of these databases, which are"
          [
            ("Trials start from #{these} never written to." if urls.any?),
            ("#{MARK} is read from development's settings at each run." if urls.any? { |url| url.include?(MARK) })
          ].compact
        end

        private

        # The probe leads each to its writer's copy.
        #: (Hash[String, ProbeClient::DatabaseSettings]) -> Hash[String, ProbeClient::DatabaseSettings]
        def without_replicas(entries) = entries.reject { |_name, settings| settings.replica }

        #: () -> Array[String]
        def advice_for_other_adapter
          [
            "Railgauge cannot copy a #{entry_of(main).adapter} database#{" through JDBC" if @jdbc}. " \
              "Make one for benchmarks,",
            "name it in DATABASE_URL under `env`, and add `shared_database: true` and a `reset:` that restores it."
          ]
        end

        #: () -> Array[String]
        def on_servers = @production.keys.map { |name| owner_of(name) }.select { |name| adapter_of(name)&.port }

        #: (String, String?) -> Datastores::Server
        def server_of(name, url)
          settings = url ? ProbeClient::DatabaseSettings.from_url(url) : @production.fetch(name)
          Datastores::Server.new(host: settings.host.to_s, port: settings.port&.to_i || adapter_of(name)&.port)
        end

        #: () -> String
        def main = @production.key?(PRIMARY) ? PRIMARY : @production.keys.fetch(0)

        # The first entry that names the same database, as those of Solid Queue may.
        #: (String) -> String
        def owner_of(name)
          own = @production.fetch(name)
          same = @production.select do |_name, other|
            [other.host, other.port, other.database] == [own.host, own.port, own.database]
          end
          own.database ? same.keys.fetch(0) : name
        end

        #: (String) -> String
        def variable_of(name) = (name == main) ? VARIABLE : "#{name.upcase}_#{VARIABLE}"

        # A URL in the shell is the user's own choice.
        #: (String) -> ProbeClient::DatabaseSettings?
        def exported(name)
          url = ENV["#{name.upcase}_#{VARIABLE}"] || ENV[variable_of(name)]
          ProbeClient::DatabaseSettings.from_url(url) if url
        end

        #: (String) -> String?
        def url_of(name)
          url = adapter_of(name)&.url_for(entry_of(name))
          url&.sub(Datastores::PostgresUrl.escape(MARK), MARK)
        end

        #: (String) -> Adapters::_Adapter?
        def adapter_of(name)
          adapter = Adapters.named(entry_of(name).adapter)
          adapter unless @jdbc && adapter&.port
        end

        #: (String) -> Entry
        def entry_of(name)
          production = exported(name) || @production.fetch(name)
          candidates = [exported(main), *@development.values].compact
          alike = candidates.select { |settings| alike?(settings, production) }
          first = alike.first || (on_local_server if candidates.any?)
          development = exported(name) || ([@development[name]] & alike).first || (first if name == main)
          Entry.new(name:, root: @root, production:, development:, neighbour: first)
        end

        # For an app that is developed on another kind of database than it is deployed on.
        #: () -> ProbeClient::DatabaseSettings
        def on_local_server
          ProbeClient::DatabaseSettings.new(database: "#{File.basename(@root).gsub(/\W/, "_")}_development")
        end

        #: (ProbeClient::DatabaseSettings, ProbeClient::DatabaseSettings) -> bool
        def alike?(development, production)
          production.adapter.nil? || Adapters.kind_of(development.adapter) == Adapters.kind_of(production.adapter)
        end
      end
    end
  end
end
