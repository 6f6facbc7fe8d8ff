# frozen_string_literal: true

module Railgauge
  module Outside
    module Recording
      # Knows the databases and file stores that speak HTTP. They have no copy, so `record` only reads them.
      module Stores
        # Those of CouchDB, Qdrant, Meilisearch, Typesense, ClickHouse, Solr, MinIO and Elasticsearch.
        PORTS = [5984, 6333, 7700, 8108, 8123, 8983, 9000, 9200, 9243].freeze #: Array[Integer]
        HOSTS = /
          (?:\A|\.) (?: (?:s3|dynamodb|es|aoss)(?:[.-][\w.-]+)?\.amazonaws\.com | storage\.googleapis\.com |
            blob\.core\.windows\.net | r2\.cloudflarestorage\.com | digitaloceanspaces\.com |
            algolia(?:net\.com|\.net) | found\.io | elastic-cloud\.com | cloud\.es\.io | bonsaisearch\.net ) \z
        /x #: Regexp
        # These are sent as POST.
        SEARCH_PATH = /\A(?:_?(?:m|multi[_-])?search|_count|_mget|_find|select|queries)\z/ #: Regexp
        SEARCH_OPERATION = /\.(?:(?:Batch)?GetItem|Query|Scan|DescribeTable)\z/ #: Regexp
        # The paths of Elasticsearch's writes, wherever it runs.
        WRITE_PATH = /\A_(?:bulk|doc|aliases|delete_by_query|update_by_query|reindex)\z/ #: Regexp

        #: (Call) -> bool
        def self.write?(call)
          url = call.url
          return false if call.read? || search?(call)

          PORTS.include?(url.port) || url.host.match?(HOSTS) || url.segments.any?(WRITE_PATH)
        end

        #: (Call) -> bool
        def self.search?(call)
          return false unless call.verb == "POST"

          call.url.segments.last.to_s.match?(SEARCH_PATH) || call.operation.to_s.match?(SEARCH_OPERATION)
        end
        private_class_method :search?
      end
    end
  end
end
